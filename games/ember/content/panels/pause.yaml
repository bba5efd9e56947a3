# The title screen opens this too, for its settings.
modal: true
back: [pop_scene]
with: {settings: get_settings}
items:
  - {if: {in_scene: title}, label: menu.settings, style: heading}
  - {if: {not: {in_scene: title}}, label: menu.paused, style: heading}
  - {id: resume, button: menu.resume, then: [pop_scene]}
  - row:
      - list: [en, pl]
        items:
          - id: language
            button: "{row|languages.*}"
            selected: {var: settings.language, eq: =row}
            then: [{set_setting: {language: =row}}]
  - {label: menu.volume, style: muted}
  - row:
      - list: &levels [{id: silent, value: 0}, {id: soft, value: 0.4}, {id: normal, value: 0.8}, {id: loud, value: 1}]
        items:
          - id: volume
            button: "{row.id|volumes.*}"
            selected: {var: settings.volume, eq: =row.value}
            then: [{set_setting: {volume: =row.value}}, {play_sound: spark}]
  - {label: menu.music, style: muted}
  - row:
      - list: *levels
        items:
          - id: music
            button: "{row.id|volumes.*}"
            selected: {var: settings.musicVolume, eq: =row.value}
            then: [{set_setting: {musicVolume: =row.value}}]
