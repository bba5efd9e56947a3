spriteRef: icicle
tags: [cold, breakable]
components:
  body: {gravityScale: 0}
  collider: {shape: box, width: 0.75, height: 0.25, ignores: [enemies, pickups, water]}
  health: {max: 1}
