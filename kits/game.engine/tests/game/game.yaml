id: engine-sample
summary: Has a kit that asks for a tick rate as a plugin would, and so is refused.
kits:
  game.engine: {config: {tick: {hz: 20}}}
  meddler: {}
