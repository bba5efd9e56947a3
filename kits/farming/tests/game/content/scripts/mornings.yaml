# Keeps some tiles in each state, and does what random commands seldom manage.
rules:
  - when: {event: day-start}
    then:
      - harvest: [0, 0]
  - when: {event: day-start}
    then:
      - till_area: {tile: [0, 0], size: [7, 12]}
      - sow_area: {tile: [0, 0], size: [3, 12], crop: cress}
      - give_item: {item: bean_seed}
      - give_item: {item: cress_seed}
  - when: {event: day-start, match: {daysPassed: 0}}
    then:
      - till: [15, 15]
      - sow: {tile: [15, 15], crop: bean}
      - water: [15, 15]
      - water_area: {tile: [0, 0], size: [2, 2]}
      - clear_plot: {tile: [15, 15], keepSoil: true}
      - set_tile: {tile: [15, 15], water: true}
      - {place_building: {building: shed, tile: [12, 0]}, as: shed}
      - move_building: {target: shed, tile: [13, 0]}
      - teleport: {at: [4, 4]}
  - when: {event: season-change}
    then:
      - {place_building: {building: shed, tile: [12, 6]}, as: shed}
      - move_building: {target: shed, tile: [13, 6]}
      - remove_building: {target: shed}
