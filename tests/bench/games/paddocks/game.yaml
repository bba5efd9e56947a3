# The hens of games/valley, many times over. grazing_rows.cpp puts them out.
id: paddocks
kits:
  game.engine: {config: {tick: {hz: 30}}}
  calendar: {config: {ticksPerDay: 600, daysPerSeason: 28, seasons: [spring]}}
  animals: {}
  chance: {}
  behavior: {}
  inventory: {}
  routing: {config: {speed: 10, patience: 2}}
