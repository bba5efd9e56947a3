id: valley
version: 1.1.0
title: The Valley
icon: icon.svg
summary: A farm, a village and a harvest feast, through four seasons.
kits:
  game.engine:
    config: {tick: {hz: 30, maxCatchUp: 4}, sceneFlow: {start: farm}, saveLabel: menu.saveLabel}
  calendar:
    version: "^1.0"
    config: {ticksPerDay: 600, daysPerSeason: 28, seasons: [spring, summer, fall, winter]}
  weather: {}
  animals: {}
  behavior: {}
  chance: {}
  dialogue: {}
  farming: {}
  grid: {}
  input: {}
  intent: {}
  inventory: {}
  movement:
    config: {playerSpeed: 10}
  placement:
    config: {reach: 24, keepConnected: true}
  presentation: {}
  routing:
    config: {speed: 10, patience: 2}
  shop: {}
plugins: [fishing]
