modal: true
anchor: bottom
style: plain
items:
  - row:
      - {id: play, button: menu.play, then: [{play_sound: kindle}, next_scene]}
      - {id: options, button: menu.options, then: [show_options]}
