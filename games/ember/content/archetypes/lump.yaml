spriteRef: lump
tags: [enemy, cold, breakable]
components:
  body: {acceleration: 30}
  collider: {radius: 0.4, upright: true, layer: enemies, ignores: [hero]}
  health: {max: 3}
