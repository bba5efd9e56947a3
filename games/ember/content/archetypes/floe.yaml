spriteRef: floe
components:
  body: {kinematic: true}
  collider: {shape: box, width: 3, height: 0.6, oneWay: true}
  state: {speedX: 0, speedY: 0}
