seasons:
  wet: {sunny: 1, rain: 3, storm: 1}
  dry: {sunny: 4, wind: 1}
