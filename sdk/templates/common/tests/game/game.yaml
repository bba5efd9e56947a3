# The sample game. The kit's test and `kithost kit verify` run the kit in this game.
id: sample
version: 1.0.0
kits:
  my-kit: {config: {step: 2}}
