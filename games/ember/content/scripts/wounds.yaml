# How the hero is hurt, goes out, and is lit again.
on: player
rules:
  - when: tick
    if: [is_alive, =not self.shielded]
    then:
      - {nearest: {who: {tag: cold}, within: 0.8}, as: foe}
      - {if: =foe, then: [{damage: {amount: 1, source: =foe}}]}

  - when: {event: contact, match: {entity: self, tileKind: spikes}}
    if: is_alive
    then:
      - {if: =not self.shielded, then: [{damage: 1}]}
      - if: is_alive
        then: [{call: return-to-checkpoint}]

  - when: {event: damaged, match: {target: self}}
    then:
      - play_sound: hurt
      - flash: "#b5ecf5"
      - shake: 0.25
      - burst: sparks

  - when: [{event: damaged, match: {target: self, current: {gt: 0}}}, {event: revived}]
    then:
      - set_state: {shielded: true}
      - tween: {opacity: 0.5, duration: 0.1, yoyo: true, repeat: 5}
      - delay: {seconds: 1.2}
      - set_state: {shielded: false}

  - when: {event: death, match: {target: self}}
    then:
      - add_state: {run.deaths: 1}
      - steer: {speed: 0}
      - set_sprite: cinder
      - set_emitter
      - play_sound: snuff
      - delay: {seconds: 1}
      - push_scene: snuffed

  - when: {event: revived}
    then:
      - call: return-to-checkpoint
      - set_sprite
      - set_emitter: embers
      - play_sound: kindle
