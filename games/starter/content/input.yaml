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
  point: {pointer: primary, then: [{player_intent: {action: tap, tile: =tile}}]}
  pause: {then: [show_options]}
