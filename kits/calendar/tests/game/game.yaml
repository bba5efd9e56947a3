id: calendar-sample
summary: Days so short that years pass in a few hundred ticks.
kits:
  calendar: {config: {ticksPerDay: 7, daysPerSeason: 3}}
