hud: true
modal: true
if: {var: chosen.inMenu}
with: {here: {what_is_here: [=chosen.x, =chosen.y]}}
title: "{here.building|building.*.title}"
back: [&close {set_state: {chosen.inMenu: false}}]
items:
  - {label: "{here.building|building.*.about}", sprite: {building: =here.building}}
  - id: move
    button: menu.move
    then:
      - *close
      - call:
          script: plan
          building: =here.building
          width: =here.width
          height: =here.height
          x: =chosen.x
          y: =chosen.y
          moving: true
  - id: remove
    with: {refund: "=prices[here.building]"}
    button: menu.remove
    detail: menu.refund
    then: [{remove_building: =here.entity}, *close]
  - {button: menu.close, then: [*close]}
