# Its eyes turn red, it throws an icicle, and then it swoops within reach of the sword.
on: {archetype: owl}
initial: hover
transitions:
  - {when: {event: damaged, match: {target: self}}, to: hover}
states:
  hover:
    onEnter: [{play_clip: fly}, {steer: {speed: 0}}]
    transitions: [{after: 60, if: "=hypot(player.transform.x - self.transform.x, player.transform.y - self.transform.y) < 7", to: aim}]
  aim:
    onEnter: [{play_clip: aim}, {play_sound: hoot}]
    transitions:
      - after: 40
        to: swoop
        then:
          - let: {yaw: "=atan2(player.transform.y - self.transform.y, player.transform.x - self.transform.x)"}
          - spawn:
              archetype: icicle
              at: [=self.transform.x, =self.transform.y]
              yaw: =yaw
              set: {body.vx: =6.5 * cos(yaw), body.vy: =6.5 * sin(yaw)}
  swoop:
    onEnter: [{play_clip: fly}, {steer: {toward: player, speed: 2.2}}]
    transitions: [{after: 50, to: hover}]
