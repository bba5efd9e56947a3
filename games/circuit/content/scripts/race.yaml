on: {archetype: red-car}
rules:
  - when: {event: countdown}
    if: {var: event.seconds, gt: 0}
    then: [{play_sound: ready}]
    else: [{play_sound: go}]
  - when: {event: contact, match: {entity: self}}
    then: [{play_sound: bump}]
  - when: {event: lap-done, match: {actor: self, left: {gt: 0}}}
    then: [{play_sound: lap}, {if: {var: event.left, eq: 1}, then: [{notify: race.lastLap}]}]
  - when: {event: race-finished, match: {actor: self, place: 1}}
    then:
      - {if: {in_scene: oval}, then: [{set_state: {trophies.oval: true}}, {set_setting: {ovalTrophy: gold}}]}
      - {if: {in_scene: canyon}, then: [{set_state: {trophies.canyon: true}}, {set_setting: {canyonTrophy: gold}}]}
      - play_sound: fanfare
  - when: {event: race-finished, match: {actor: self}}
    then: [{delay: {seconds: 1}}, {push_scene: {scene: results, below: run}}]
