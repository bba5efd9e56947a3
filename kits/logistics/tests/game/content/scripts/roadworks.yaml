rules:
  - when: {scene: entered}
    then:
      - build_road: {tile: [2, 7], to: [3, 7]}
      - set_state: {smithy.workplace.pace: 2}
      - dispatch: {resource: ore, from: pit, to: store, by: post, amount: 1}
      - delay: 3
      - remove_building: {tile: [3, 7]}
