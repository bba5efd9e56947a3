hud: true
anchor: top-left
items:
  - {label: "{score.gems} of 3", sprite: gem}
  - {label: "Walk with {input:up}{input:left}{input:down}{input:right} or {input:point}.", style: muted}
