id: blank
version: 1.0.0
summary: The tests add its scenes and maps.
kits:
  game.engine: {config: {sceneFlow: {start: s0}}}
  grid: {}
  presentation: {config: {tilesAcross: 36, tileSize: 8}}
