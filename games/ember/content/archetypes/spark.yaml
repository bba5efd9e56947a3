spriteRef: spark
components:
  body: {drag: 3, gravityScale: 0}
  collider: {radius: 0.3, bounce: 0.4, friction: 0.5, upright: true, layer: pickups, ignores: [hero, enemies, pickups]}
  zone: {radius: 0.9}
