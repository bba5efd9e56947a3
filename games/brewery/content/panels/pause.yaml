modal: true
title: menu.paused
back: [pop_scene]
with: {settings: get_settings}
items:
  - {id: resume, button: menu.resume, then: [pop_scene]}
  - {id: books, button: hud.books, then: [pop_scene, {push_scene: books}]}
  - {id: save, button: menu.save, then: [pop_scene, save_game]}
  - {id: load, button: menu.load, then: [show_saves]}
  - {id: options, button: menu.options, then: [show_options]}
  - {id: again, button: menu.again, confirm: menu.sure, then: [new_game]}
  - row:
      - menu.volume
      - list: [{id: mute, level: 0}, {id: soft, level: 0.4}, {id: loud, level: 0.8}]
        items:
          - id: volume
            button: "{row.id|menu.*}"
            selected: {var: settings.volume, eq: =row.level}
            then: [{set_setting: {volume: =row.level}}]
