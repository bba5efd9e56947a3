hud: true
anchor: top-left
items:
  - columns: 5
    grid:
      - list: [1, 2, 3, 4, 5]
        items:
          - {if: {var: actor.health.current, gte: =row}, label: "", sprite: heart-icon}
          - {if: {var: actor.health.current, lt: =row}, label: "", sprite: lost-heart-icon}
