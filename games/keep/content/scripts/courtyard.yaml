rules:
  - when: {interact: apple-tree}
    if: [{not: {has_item: apple}}]
    then: [{give_item: apple}, {notify: tree.shaken}]
    else: [{notify: tree.enough}]
  - when: {interact: well}
    then: [{heal: 6}, {notify: well.drink}]
  - when: [{interact: gate}, {enter: keep-steps}]
    then: [{load_scene: keep}]
  - when: {enter: cellar-steps}
    then: [{load_scene: cellar}]
