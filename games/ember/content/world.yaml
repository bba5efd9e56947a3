vars:
  run: {sparks: 0, fires: 0, deaths: 0, hint: ""}
  checkpoint: {x: 0, y: 0}
instances:
  - {id: player, archetype: hero}
