modal: true
title: menu.saveAs
back: [pop_scene]
items:
  - list: [{id: slot-1, number: 1}, {id: slot-2, number: 2}, {id: slot-3, number: 3}]
    items:
      - with: {save: {get_save: =row.id}}
        column:
          - {id: save, button: menu.saveSlot, then: [pop_scene, {save_game: =row.id}]}
          - {if: {var: save.kind, eq: empty}, label: menu.saveEmpty, style: muted}
          - {if: {var: save.kind, ne: empty}, label: menu.saveAbout, style: muted}
  - {label: menu.saveHelp, style: muted}
  - {button: menu.close, then: [pop_scene]}
