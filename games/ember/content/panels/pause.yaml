modal: true
title: menu.paused
back: [pop_scene]
with: {settings: get_settings}
items:
  - {id: resume, button: menu.resume, then: [pop_scene]}
  - row:
      - list: [en, pl]
        items:
          - id: language
            button: "{row|languages.*}"
            selected: {var: settings.language, eq: =row}
            then: [{set_setting: {language: =row}}]
  - {slider: menu.volume, setting: volume}
  - {slider: menu.music, setting: musicVolume}
  - row:
      - {id: options, button: menu.options, then: [show_options]}
      - {id: quit, button: menu.quit, confirm: menu.sure, then: [new_game]}
