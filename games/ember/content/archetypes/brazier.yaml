spriteRef: brazier
components:
  collider: {radius: 0.45, upright: true}
  zone: {radius: 1.7}
  state: {lit: false, guardRange: 6}
