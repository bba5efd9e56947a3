hud: true
anchor: top-right
items:
  - row:
      - {if: {in_scene: wood}, label: "{run.fires}/3", sprite: fire-icon}
      - {label: "{run.sparks}", sprite: spark-icon}
