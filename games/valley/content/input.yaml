# While a building is being planned, the same controls move its outline and set it down.
actions:
  up:
    keys: [KeyW, ArrowUp]
    buttons: [up, left-stick-up]
    repeat: &pace {every: 4, delay: 6}
    group: walk
    then:
      - if: &planning {var: site.visible}
        then: [{set_state: {site.transform.y: "=clamp(site.transform.y - 1, 1, 15 - site.size.height)"}}]
        else: [{player_intent: {action: move, direction: up}}]
  down:
    keys: [KeyS, ArrowDown]
    buttons: [down, left-stick-down]
    repeat: *pace
    group: walk
    then:
      - if: *planning
        then: [{set_state: {site.transform.y: "=clamp(site.transform.y + 1, 1, 15 - site.size.height)"}}]
        else: [{player_intent: {action: move, direction: down}}]
  left:
    keys: [KeyA, ArrowLeft]
    buttons: [left, left-stick-left]
    repeat: *pace
    group: walk
    then:
      - if: *planning
        then: [{set_state: {site.transform.x: "=clamp(site.transform.x - 1, 1, 23 - site.size.width)"}}]
        else: [{player_intent: {action: move, direction: left}}]
  right:
    keys: [KeyD, ArrowRight]
    buttons: [right, left-stick-right]
    repeat: *pace
    group: walk
    then:
      - if: *planning
        then: [{set_state: {site.transform.x: "=clamp(site.transform.x + 1, 1, 23 - site.size.width)"}}]
        else: [{player_intent: {action: move, direction: right}}]
  interact:
    label: control.use
    keys: [KeyE, Space]
    buttons: [south]
    then:
      - if: *planning
        then: &build
          - if: {var: chosen.moving}
            then: [{move_building: {from: [=chosen.x, =chosen.y], tile: [=site.transform.x, =site.transform.y]}}]
            else: [{place_building: {building: =site.building, tile: [=site.transform.x, =site.transform.y]}}]
          - hide: site
        else:
          - if: &has_seed {has_item: =player.seed}
            then: [{player_intent: {action: interact, item: =player.seed}}]
            else: [{player_intent: interact}]
  point:
    pointer: primary
    then:
      - if: *planning
        then:
          # A click on the outline builds there. Any other only brings the outline.
          - if:
              - "=tile[0] - site.transform.x in range(site.size.width)"
              - "=tile[1] - site.transform.y in range(site.size.height)"
            then: *build
            else: [{call: {script: outline, x: "=tile[0]", y: "=tile[1]"}}]
        else:
          - if: *has_seed
            then: [{player_intent: {action: tap, tile: =tile, item: =player.seed}}]
            else: [{player_intent: {action: tap, tile: =tile}}]
  walk:
    touch: false
    pointer: secondary
    then: [{if: *planning, then: [{hide: site}], else: [{player_intent: {action: move, tile: =tile}}]}]
  bag: {touch: false, label: control.bag, keys: [KeyI], buttons: [north], then: [{push_scene: bag}]}
  journal: {touch: false, label: control.journal, keys: [KeyJ], buttons: [select], then: [{push_scene: journal}]}
  build: {touch: false, label: control.build, keys: [KeyB], buttons: [west], then: [{push_scene: build}]}
  pause:
    touch: false
    label: control.menu
    keys: [Escape, KeyP]
    buttons: [start]
    then:
      - if: {in_scene: pause}
        then: [pop_scene]
        else: [{if: *planning, then: [{hide: site}], else: [{push_scene: pause}]}]
