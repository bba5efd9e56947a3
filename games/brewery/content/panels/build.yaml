modal: true
title: control.build
back: [pop_scene]
items:
  - columns: 2
    grid:
      - list: get_buildings
        items:
          - if: {var: row.buildable}
            column:
              - id: plan
                button: "{row.title}"
                detail: "{row.data.cost}"
                sprite: {building: =row.id}
                enabled: {var: coins, gte: =row.data.cost}
                then:
                  - call: {script: plan, building: =row.id, width: =row.width, height: =row.height}
                  - call: {script: aim, x: =cursor.transform.x, y: =cursor.transform.y}
                  - pop_scene
              - {if: {var: row.data.crew}, label: menu.crewed, style: muted}
              - {if: {not: {var: row.data.crew}}, label: "{row.data.about}", style: muted}
              - {with: {short: =row.data.cost - coins}, if: {var: coins, lt: =row.data.cost}, label: menu.short, style: muted}
  - {id: leave, button: menu.close, then: [pop_scene]}
