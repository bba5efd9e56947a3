actions:
  up:
    touch: false
    keys: [KeyW, ArrowUp]
    buttons: [up, left-stick-up]
    repeat: &pace {every: 2, delay: 6}
    then: [{call: {script: aim, x: =cursor.transform.x, y: =cursor.transform.y - 1}}]
  down:
    touch: false
    keys: [KeyS, ArrowDown]
    buttons: [down, left-stick-down]
    repeat: *pace
    then: [{call: {script: aim, x: =cursor.transform.x, y: =cursor.transform.y + 1}}]
  left:
    touch: false
    keys: [KeyA, ArrowLeft]
    buttons: [left, left-stick-left]
    repeat: *pace
    then: [{call: {script: aim, x: =cursor.transform.x - 1, y: =cursor.transform.y}}]
  right:
    touch: false
    keys: [KeyD, ArrowRight]
    buttons: [right, left-stick-right]
    repeat: *pace
    then: [{call: {script: aim, x: =cursor.transform.x + 1, y: =cursor.transform.y}}]
  confirm: {label: control.confirm, keys: [KeyE, Space], buttons: [south], then: [{call: confirm}]}
  # A click moves an outline, and one on the outline builds. A road needs only the one.
  point:
    pointer: primary
    then:
      - if:
          - {var: plan.building}
          - {var: tile.0, gte: =cursor.transform.x, lt: =cursor.transform.x + cursor.size.width}
          - {var: tile.1, gte: =cursor.transform.y, lt: =cursor.transform.y + cursor.size.height}
        then: [{call: confirm}]
        else:
          - call:
              script: aim
              x: =tile.0 - floor((cursor.size.width - 1) / 2)
              y: =tile.1 - floor((cursor.size.height - 1) / 2)
          - {if: [{var: plan.building, eq: road}], then: [{call: confirm}]}
  cancel: {touch: false, pointer: secondary, then: [{call: plan}, {hide: cursor}]}
  build: {touch: false, label: control.build, keys: [KeyB], buttons: [west], then: [{push_scene: build}]}
  road: {touch: false, label: control.road, keys: [KeyR], buttons: [north], then: [{call: {script: plan, building: road, width: 1, height: 1}}]}
  hire: {touch: false, label: control.hire, keys: [KeyH], buttons: [r1], then: [{call: hire}]}
  books: {touch: false, label: control.books, keys: [KeyJ], buttons: [select], then: [{push_scene: books}]}
  close: {touch: false, label: control.close, keys: [KeyC], buttons: [l1], if: &chosen [{var: cursor.visible}, {not: {var: plan.building}}], then: [{call: close}]}
  demolish:
    touch: false
    label: control.demolish
    keys: [KeyX, Delete]
    buttons: [l2]
    if: *chosen
    then: [{remove_building: {tile: [=cursor.transform.x, =cursor.transform.y]}}, {play_sound: crash}]
  pause:
    touch: false
    label: control.menu
    keys: [Escape, KeyP]
    buttons: [start]
    if: [{in_scene: riverside}, {quest_is: fair}]
    then:
      - if: {in_scene: pause}
        then: [pop_scene]
        else: [{if: {var: plan.building}, then: [{call: plan}, {hide: cursor}], else: [{push_scene: pause}]}]
