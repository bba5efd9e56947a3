# The hero seen from the side, on the peak.
on: player
rules:
  - when: tick
    if: [{in_scene: peak}, is_alive]
    then:
      - {get_axis: across, as: x}
      - steer: {x: =x, speed: 6.5}

  # A press is remembered for a moment, and so is the ground. A slightly early or late jump then works.
  - when: {event: input-press, match: {action: leap}}
    if: [{in_scene: peak}, is_alive]
    then:
      - set_state: {wantsJump: true}
      - delay: {seconds: 0.12}
      - set_state: {wantsJump: false}

  - when: tick
    if: [=self.wantsJump, {is_grounded: {grace: 0.1}}]
    then:
      - set_state: {wantsJump: false}
      - set_velocity: {y: -18.5}
      - play_sound: jump

  # Letting go early makes a lower jump.
  - when: {event: input-release, match: {action: leap}}
    if: [{in_scene: peak}, =self.body.vy < -9]
    then: [{set_velocity: {y: -9}}]

  - when: {event: axis-change, match: {axis: along, value: {gt: 0.8}}}
    if: is_grounded
    then: [drop_through]

  - when: tick
    if: [{in_scene: peak}, is_alive, =not self.swinging]
    then:
      - if: {is_grounded: {grace: 0.05}}
        then: [stop_clip]
        else:
          - let: {pose: "=if(self.body.vy < 0, 'jump', 'fall')"}
          - {if: =self.clip != pose, then: [{play_clip: =pose}]}

  - when: {event: landed, match: {entity: self, speed: {gt: 8}}}
    then:
      - tween: {from: {scaleX: 1.25, scaleY: 0.75}, scaleX: 1, scaleY: 1, duration: 0.18}
      - burst: puff
