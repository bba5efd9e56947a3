id: motion-sample
summary: A pen with pucks, a plank, a lift, some tiles and a goal in it.
kits:
  grid: {}
  motion: {config: {gravity: 10}}
