modal: true
anchor: bottom
style: plain
items:
  - row:
      - {id: play, button: menu.play, then: [{play_sound: kindle}, next_scene]}
      - {id: settings, button: menu.settings, then: [{push_scene: pause}]}
