id: weather-sample
summary: Short days, so that the weather is rolled often and in each season.
kits:
  calendar: {config: {ticksPerDay: 7, daysPerSeason: 3, seasons: [wet, dry]}}
  weather: {}
