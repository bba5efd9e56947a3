spriteRef: thaw
layer: ground
components:
  collider: {radius: 2.5, sensor: true}
