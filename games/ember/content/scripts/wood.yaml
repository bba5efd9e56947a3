on: {scene: wood}
rules:
  - when: {event: brazier-lit}
    then:
      - add_state: {run.fires: 1}
      - {spawn: {archetype: thaw, at: [=event.brazier.transform.x, =event.brazier.transform.y]}, as: grass}
      - tween: {target: =grass, from: {scale: 0}, scale: 1, duration: 0.9}

  - when: {enter: before-gate}
    if: =run.fires < 3
    then: [{let: {left: =3 - run.fires}}, {notify: hints.gate}]

  - when: {state: {run.fires: 3}}
    then:
      - delay: {seconds: 1}
      - set_state: {player.shielded: true}
      - set_camera: {target: gate, duration: 1}
      - delay: {seconds: 1.3}
      - burst: {particles: shards, target: gate, count: 80}
      - play_sound: {sound: shatter, pitch: 0.6}
      - shake: {strength: 0.3, duration: 0.5}
      - hide: gate
      - delay: {seconds: 1}
      - reset_camera: {duration: 0.7}
      - delay: {seconds: 1}
      - set_state: {player.shielded: false}

  - when: {enter: trail}
    then: [next_scene]
