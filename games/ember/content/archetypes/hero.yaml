spriteRef: hero
components:
  body: {acceleration: 70}
  collider: {radius: 0.35, upright: true, layer: hero}
  health: {max: 5}
  emitter: {particles: embers, offsetY: -0.8}
  state: {swinging: false, dashing: false, shielded: false, wantsJump: false}
