spriteRef: owl
tags: [enemy, cold, breakable]
components:
  body: {acceleration: 20, gravityScale: 0}
  collider: {radius: 0.45, upright: true, layer: enemies, ignores: [hero, water]}
  health: {max: 2}
