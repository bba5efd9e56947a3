modal: true
title: control.build
back: [pop_scene]
items:
  - {if: {not: {in_scene: farm}}, label: menu.farmOnly, style: muted}
  - list: get_buildings
    items:
      - id: plan
        button: "{row.title}"
        detail: menu.cost
        sprite: {building: =row.id}
        enabled: [{in_scene: farm}, {has_money: =row.data.cost}]
        then:
          - call:
              script: plan
              building: =row.id
              width: =row.width
              height: =row.height
              x: =player.transform.x + 1
              y: =player.transform.y
              moving: false
          - pop_scene
      - {label: "{row.id|building.*.about}", style: muted}
  - {label: menu.buildHelp, style: muted}
  - {button: menu.close, then: [pop_scene]}
