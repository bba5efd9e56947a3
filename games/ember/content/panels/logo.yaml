anchor: top
style: plain
items:
  - {label: game.title, style: title}
  - game.tagline
