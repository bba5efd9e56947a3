rules:
  - when: {enter: to_village}
    then: [{load_scene: {scene: village, entry: road}}]
  - when: {enter: to_farm}
    then: [{load_scene: {scene: farm, entry: road}}]
  - when: {interact: bed}
    if: [{not: {var: world.waking}}]
    then: [{set_state: {world.waking: true}}, sleep, {delay: {seconds: 1}}, {set_state: {world.waking: false}}]
  - when: {interact: bin}
    then: [{open_shop: bin}]
  - when: {interact: stall}
    if: [{in_state: {state: working, target: mira}}]
    then: [{open_shop: store}]
    else: [{notify: shop.shut}]
  - when: {interact: well}
    then: [{notify: place.well}]
  - when: {enter: indoors}
    then: [{hide: farmhouse}, {hide: smoke}]
  - when: {leave: indoors}
    then: [{show: farmhouse}, {show: smoke}, {set_state: {world.waking: false}}]
