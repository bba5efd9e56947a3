id: gallery
kits:
  game.engine: {config: {sceneFlow: {start: hall}}}
  presentation: {}
