modal: true
anchor: bottom-right
title: morning.title
items:
  - {label: morning.sparks, sprite: spark-icon}
  - {label: morning.deaths, sprite: heart-icon}
  - {id: again, button: menu.again, then: [new_game]}
