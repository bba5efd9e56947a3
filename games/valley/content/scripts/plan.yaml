# Shows a building's outline, with its top left corner on a tile.
params: [building, width, height, x, y, moving]
rules:
  - then:
      - stop_walking: {target: player}
      - set_component: {component: size, target: site, width: =width, height: =height}
      - set_state:
          chosen.moving: =moving
          site.building: =building
          site.transform.x: "=clamp(x, 1, 23 - width)"
          site.transform.y: "=clamp(y, 1, 15 - height)"
      - set_sprite: {sprite: =building, target: site}
      - show: site
