# Each morning's weather is drawn in proportion to these weights.
seasons:
  spring: {sunny: 6, rain: 3, wind: 1}
  summer: {sunny: 8, rain: 1, storm: 1}
  fall: {sunny: 4, rain: 3, wind: 2, fog: 1}
  winter: {snow: 5, sunny: 3, fog: 1}
