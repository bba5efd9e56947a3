modal: true
style: plain
with: {settings: get_settings}
items:
  - {label: game.title, style: title}
  - {id: oval, button: tracks.oval, sprite: oval, then: [{load_scene: oval}]}
  - {id: canyon, button: tracks.canyon, sprite: canyon, then: [{load_scene: canyon}]}
  - row:
      - {if: {any: [{var: trophies.oval}, {var: settings.ovalTrophy}]}, label: tracks.oval, sprite: trophy}
      - {if: {any: [{var: trophies.canyon}, {var: settings.canyonTrophy}]}, label: tracks.canyon, sprite: trophy}
  - {label: controls.hints, style: muted}
