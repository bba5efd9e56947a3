# A swing is a short-lived sensor in front of the hero, which damages whatever it touches.
on: player
rules:
  - when: {event: input-press, match: {action: strike}}
    if: [is_alive, =not self.swinging]
    then:
      - set_state: {swinging: true}
      - play_clip: attack
      - play_sound: swing
      - let: {yaw: =self.transform.yaw}
      - spawn:
          archetype: slash
          at: [=self.transform.x + 0.8 * cos(yaw), =self.transform.y + 0.8 * sin(yaw) - 0.2]
          yaw: =yaw
          set: {body.vx: =self.body.vx, body.vy: =self.body.vy, appearance.flipY: =cos(yaw) < 0}
        as: slash
      - play_clip: {clip: swing, target: =slash}
      - delay: {seconds: 0.2}
      - despawn: =slash
      - stop_clip
      - set_state: {swinging: false}

  - when: {event: sensor-enter, match: {sensor: {archetype: slash}, actor: {tag: breakable}}}
    if: {is_alive: =event.actor}
    then: [{damage: {amount: 1, target: =event.actor, source: self}}]
