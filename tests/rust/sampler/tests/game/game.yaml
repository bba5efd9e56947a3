id: mine
version: 1.0.0
kits:
  calendar: {config: {ticksPerDay: 10}}
  sampler: {}
