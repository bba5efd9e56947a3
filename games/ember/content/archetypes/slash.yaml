spriteRef: slash
components:
  appearance: {}
  body: {gravityScale: 0}
  collider: {radius: 1, sensor: true, ignores: [hero, pickups]}
