axes:
  across:
    label: controls.across
    negative: {keys: [ArrowLeft, KeyA], buttons: [left]}
    positive: {keys: [ArrowRight, KeyD], buttons: [right]}
    stick: left-x
  along:
    label: controls.along
    negative: {keys: [ArrowUp, KeyW], buttons: [up]}
    positive: {keys: [ArrowDown, KeyS], buttons: [down]}
    stick: left-y
actions:
  strike: {label: controls.strike, keys: [KeyX, KeyJ], buttons: [west, east]}
  leap: {label: controls.leap, keys: [Space, KeyZ, KeyK], buttons: [south]}
  pause:
    label: controls.pause
    keys: [Escape, KeyP]
    buttons: [start]
    then:
      - if: {in_scene: pause}
        then: [pop_scene]
        else: [{if: {not: in_modal_panel}, then: [{push_scene: pause}]}]
