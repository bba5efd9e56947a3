# It crouches before each hop, which is the player's warning.
on: {archetype: lump}
initial: rest
transitions:
  - {when: {event: damaged, match: {target: self}}, to: rest}
states:
  rest:
    onEnter: [{play_clip: rest}, {steer: {speed: 0}}]
    transitions: [{after: 30, if: "=hypot(player.transform.x - self.transform.x, player.transform.y - self.transform.y) < 5.5", to: crouch}]
  crouch:
    onEnter: [{play_clip: crouch}]
    transitions: [{after: 22, to: hop}]
  hop:
    onEnter: [{play_clip: hop}, {play_sound: hop}, {steer: {toward: player, speed: 6}}]
    transitions: [{after: 24, to: rest}]
