spriteRef: crystal
tags: [breakable]
components:
  body: {kinematic: true}
  collider: {radius: 0.45, upright: true}
  health: {max: 1}
