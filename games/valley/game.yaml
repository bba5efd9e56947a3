id: valley
version: 1.0.0
summary: A quiet valley through its four seasons.
kits:
  game.engine:
    config: {tick: {hz: 30, maxCatchUp: 4}}
  calendar:
    version: "^1.0"
    config: {ticksPerDay: 600, daysPerSeason: 28, seasons: [spring, summer, fall, winter]}
  weather: {}
