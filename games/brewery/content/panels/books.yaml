modal: true
title: quest.title
back: [pop_scene]
items:
  - list: get_quests
    as: quest
    items:
      - list: quest.objectives
        items: [{bar: quest.progress, value: row.progress, max: row.count, color: "#f0c648"}]
  - columns: 6
    grid:
      - list: [resource, made, stored, inTransit, used, lost]
        items: [{label: "{row|books.*}", style: muted}]
      - list: get_books
        items:
          - "{row.title}"
          - "{row.made}"
          - "{row.stored}"
          - "{row.inTransit}"
          - "{row.used}"
          - "{row.lost}"
  - {id: leave, button: menu.close, then: [pop_scene]}
