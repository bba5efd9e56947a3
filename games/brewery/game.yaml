id: brewery
version: 1.1.0
title: Riverside Brewery
icon: icon.svg
summary: Fields, a well, a malthouse, a brewhouse and a tavern, and five barges to fill for the autumn fair.
kits:
  game.engine:
    config: {tick: {hz: 20, maxCatchUp: 4}, sceneFlow: {start: title, menu: title}}
  grid: {}
  input: {}
  logistics: {}
  placement:
    config: {reach: 100}
  presentation:
    config: {tilesAcross: 27}
