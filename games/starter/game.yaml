id: starter
version: 0.1.0
title: Starter
icon: icon.svg
summary: Gather the gems, and leave by the door.
kits:                      # `kithost kit show ID` tells what each offers
  game.engine:
    config:
      sceneFlow: {start: garden, end: won}
  grid: {}
  input: {}
  intent: {}
  movement: {config: {playerSpeed: 6}}
  presentation: {config: {tilesAcross: 14}}
  routing: {}
