spriteRef: gate
components:
  collider: {shape: box, width: 4, height: 1.4, upright: true}
