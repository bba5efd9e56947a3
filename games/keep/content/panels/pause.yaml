modal: true
title: menu.paused
back: [pop_scene]
items:
  - {id: resume, button: menu.resume, then: [pop_scene]}
  # The menu closes first, so that the save does not hold it.
  - {id: save, button: menu.save, then: [pop_scene, save_game]}
  - {id: load, button: menu.load, then: [show_saves]}
  - {id: settings, button: menu.settings, then: [{push_scene: settings}]}
  - {id: controls, button: menu.controls, then: [show_controls]}
  - {id: title, button: menu.finish, confirm: menu.sure, then: [new_game]}
