tiles:
  rise: {collision: [[[0, 1], [1, 0], [1, 1]]]}
  shelf: {oneWay: true}
legend: {"/": rise, "-": shelf}
fill: ground
size: [12, 8]
rows: ["", "", "", "", "", "", "......--", "......../##~"]
