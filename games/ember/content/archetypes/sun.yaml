spriteRef: sun
tags: [breakable]
components:
  body: {kinematic: true}
  collider: {shape: box, width: 3.2, height: 3.5, upright: true}
  health: {max: 6}
