on: {archetype: sun}
rules:
  - when: {event: damaged, match: {target: self}}
    then: [flash, {burst: shards}, {shake: 0.2}, {play_sound: {sound: hit, pitch: =1.4 - event.current / 10}}]

  - {when: {event: damaged, match: {target: self, current: 4}}, then: [{play_clip: cracked}]}
  - {when: {event: damaged, match: {target: self, current: 2}}, then: [{play_clip: splitting}]}

  - when: {event: death, match: {target: self}}
    then:
      - disable_script: wounds
      - set_state: {run.hint: ""}
      - for_each: {tag: cold}
        then: [{burst: shards}, {despawn: self}]
      - stop_music
      - play_sound: dawn
      - play_clip: awake
      - burst: {particles: shards, count: 80}
      - set_camera: {target: self, duration: 0.8}
      - delay: {seconds: 1}
      - set_velocity: {y: -1.5}
      - delay: {seconds: 2}
      - end_game: won
