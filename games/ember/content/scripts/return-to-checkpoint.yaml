rules:
  - then:
      - teleport: {target: player, at: [=checkpoint.x, =checkpoint.y]}
      - set_velocity: {target: player, x: 0, y: 0}
      - burst: {particles: sparks, target: player}
