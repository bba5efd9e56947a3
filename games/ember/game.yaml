id: ember
version: 1.0.0
title: Ember
icon: icon.png
summary: The sun has frozen on the mountain. Carry the last flame up to it.
kits:
  game.engine:
    config:
      tick: {hz: 60}
      sceneFlow: {start: title, order: [title, wood, peak], menu: title, end: morning}
  behavior: {}
  chance: {}
  effects: {}
  grid: {}
  health: {}
  input: {}
  motion: {}
  presentation: {config: {tilesAcross: 22}}
