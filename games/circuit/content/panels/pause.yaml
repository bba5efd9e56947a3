modal: true
title: menu.paused
back: [pop_scene]
with: {settings: get_settings}
items:
  - {id: resume, button: menu.resume, then: [pop_scene]}
  - {id: again, button: menu.again, then: [{load_scene: =world.scene}]}
  - {id: leave, button: menu.leave, then: [{load_scene: title}]}
  - {id: options, button: menu.options, then: [show_options]}
  - row:
      - menu.sound
      - list: [0, 4, 8]
        items:
          - id: volume
            button: "{row|menu.volumes.*}"
            selected: {var: settings.volume, eq: =row / 10}
            then: [{set_setting: {volume: =row / 10}}]
  - {label: controls.hints, style: muted}
