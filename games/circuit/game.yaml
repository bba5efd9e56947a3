id: circuit
version: 1.1.0
title: Pocket Circuit
icon: icon.svg
summary: Three laps against five rivals, on grass or on sand.
kits:
  game.engine:
    config:
      tick: {hz: 60, maxCatchUp: 8}
      sceneFlow: {start: title, menu: title}
  input: {}
  motion: {config: {contactSpeed: 2}}
  presentation: {config: {tilesAcross: 44, tileSize: 2, lookAhead: 0.3}}
  world.racetrack: {}
