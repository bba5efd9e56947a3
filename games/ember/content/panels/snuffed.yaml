modal: true
title: snuffed.title
items:
  - snuffed.text
  - {id: retry, button: menu.retry, then: [pop_scene, {revive: player}]}
