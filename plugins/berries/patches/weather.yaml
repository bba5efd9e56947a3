# A wetter spring, unless the player switches that option off. The other weights stay as they are.
- target: weather/weather
  merge: {seasons: {spring: {rain: 5}}}
  if: [{var: config.berries.wetSpring}]
