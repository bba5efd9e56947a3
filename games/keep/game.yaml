id: keep
version: 1.1.0
title: Gull Keep
icon: icon.svg
summary: Relight the beacon of Gull Keep before the boats reach the rocks.
kits:
  game.engine:
    config:
      sceneFlow:
        start: title
        order: [title, intro, courtyard, cellar, keep]
        menu: title
        loading: loading
        end: credits
  behavior: {}
  dialogue: {}
  grid: {}
  health: {}
  input: {}
  intent: {}
  inventory: {config: {capacity: 8}}
  movement: {config: {playerSpeed: 6}}
  presentation: {}
  routing: {config: {speed: 6}}
