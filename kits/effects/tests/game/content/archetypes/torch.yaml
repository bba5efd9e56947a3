components:
  appearance: {tint: orange}
  emitter: {particles: sparks, offsetY: -0.4}
  tweens: {loops: [{property: scale, to: 1.2, yoyo: true}]}
  shapes: {items: [{radius: 2, color: orange}]}
  fog-hidden: true
