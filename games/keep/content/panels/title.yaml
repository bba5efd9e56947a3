modal: true
style: plain
items:
  - {label: game.title, style: title}
  - game.tagline
  - {id: play, button: menu.play, then: [{play_sound: select}, next_scene]}
  - {id: settings, button: menu.settings, then: [{push_scene: settings}]}
