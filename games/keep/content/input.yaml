actions:
  up:
    keys: [KeyW, ArrowUp]
    buttons: [up, left-stick-up]
    repeat: 5
    group: walk
    then: [{player_intent: {action: move, direction: up}}]
  down:
    keys: [KeyS, ArrowDown]
    buttons: [down, left-stick-down]
    repeat: 5
    group: walk
    then: [{player_intent: {action: move, direction: down}}]
  left:
    keys: [KeyA, ArrowLeft]
    buttons: [left, left-stick-left]
    repeat: 5
    group: walk
    then: [{player_intent: {action: move, direction: left}}]
  right:
    keys: [KeyD, ArrowRight]
    buttons: [right, left-stick-right]
    repeat: 5
    group: walk
    then: [{player_intent: {action: move, direction: right}}]
  interact: {label: menu.use, keys: [KeyE, Space, Enter], buttons: [south], then: [{player_intent: interact}]}
  point: {pointer: primary, then: [{player_intent: {action: tap, tile: =tile}}]}
  satchel: {touch: false, label: menu.satchel, keys: [KeyI], buttons: [north], then: [{push_scene: satchel}]}
  pause:
    touch: false
    label: menu.pause
    keys: [Escape, KeyP]
    buttons: [start]
    then:
      - if: {in_scene: pause}
        then: [{if: {not: {in_scene: settings}}, then: [pop_scene]}]
        else: [{if: {not: in_modal_panel}, then: [{push_scene: pause}]}]
