id: routing-sample
summary: Two scenes and a passage between them.
kits:
  game.engine: {config: {sceneFlow: {order: [yard, lane]}}}
  routing: {config: {speed: 15, patience: 0.2, searchPerTick: 6}}
