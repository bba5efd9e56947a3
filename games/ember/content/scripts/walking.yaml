# The hero seen from above, in the wood.
on: player
rules:
  - when: tick
    if: [{in_scene: wood}, is_alive]
    then:
      - {get_axis: across, as: x}
      - {get_axis: along, as: y}
      - steer: {x: =x, y: =y, speed: "=if(self.swinging, 1.5, 5)"}

  - when: {event: input-press, match: {action: leap}}
    if: [{in_scene: wood}, is_alive, =not self.dashing]
    then:
      - set_state: {dashing: true}
      - set_velocity: {x: =17 * cos(self.transform.yaw), y: =17 * sin(self.transform.yaw)}
      - play_sound: {sound: swing, pitch: 0.6}
      - burst: puff
      - delay: {seconds: 0.6}
      - set_state: {dashing: false}
