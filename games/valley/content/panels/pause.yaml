modal: true
title: menu.paused
back: [pop_scene]
items:
  - {button: menu.resume, then: [pop_scene]}
  - {button: menu.save, then: [pop_scene, save_game]}
  - {button: menu.saveAs, then: [pop_scene, {push_scene: slots}]}
  - {button: menu.load, then: [show_saves]}
  - {button: menu.options, then: [show_options]}
  - {label: menu.controls, style: muted}
