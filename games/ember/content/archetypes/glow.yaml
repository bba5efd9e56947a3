spriteRef: glow
layer: ground
components:
  collider: {radius: 3, sensor: true}
