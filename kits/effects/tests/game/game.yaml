id: fireworks
kits:
  game.engine: {config: {sceneFlow: {start: cave}}}
  effects: {config: {camera: {smoothing: 0.1}, fade: {color: black}}}
