modal: true
style: plain
anchor: top
items:
  - {label: game.title, style: title}
  - game.tagline
  - {id: play, button: menu.play, then: [next_scene]}
