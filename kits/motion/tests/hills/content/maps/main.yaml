tiles:
  rise: {collision: [[[0, 1], [1, 0], [1, 1]]]}
  plank: {oneWay: true}
legend: {"/": rise, "-": plank}
rows: |
  ..............
  ..../#--------
  ######........
