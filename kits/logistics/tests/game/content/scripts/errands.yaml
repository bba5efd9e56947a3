# Calls that `kit verify` could hardly guess.
rules:
  - then:
      - build_road: {tile: [1, 5], to: [9, 5]}
      - spawn_agent: {type: cart, home: pit}
      - spawn_agent: {type: pigeon, home: store}
      - fill_buffer: {resource: ore, amount: 2, target: store}
      - consume_buffer: {resource: ore, target: pit}
      - dispatch: {resource: ore, from: pit, to: store, by: post}
      - dispatch_fetch: {resource: ore, to: store, by: post}
      - dispatch_nearest: {resource: ore, from: pit, by: post}
      - dispatch_empty: {from: pit, to: store, by: post}
      - place_building: {building: depot, tile: [6, 1]}
      - remove_building: {tile: [6, 1]}
      - set_tile: {tile: [5, 5], kind: wall}
      - set_state: {pit.workplace.pace: 2}
