modal: true
title: menu.paused
back: [pop_scene]
with: {settings: get_settings}
items:
  - {button: menu.resume, then: [pop_scene]}
  - {button: menu.save, then: [pop_scene, save_game]}
  - {button: menu.saveAs, then: [pop_scene, {push_scene: slots}]}
  - {button: menu.load, then: [show_saves]}
  - row:
      - menu.volume
      - list: [{id: mute, level: 0}, {id: soft, level: 0.4}, {id: loud, level: 0.8}]
        items:
          - id: volume
            button: "{row.id|menu.*}"
            selected: {var: settings.volume, eq: =row.level}
            then: [{set_setting: {volume: =row.level}}]
  - {label: menu.controls, style: muted}
