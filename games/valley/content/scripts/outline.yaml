# Centres the outline on a tile, as nearly as the farm's edges allow.
params: [x, y]
rules:
  - then:
      - set_state:
          site.transform.x: "=clamp(x - floor((site.size.width - 1) / 2), 1, 23 - site.size.width)"
          site.transform.y: "=clamp(y - floor((site.size.height - 1) / 2), 1, 15 - site.size.height)"
