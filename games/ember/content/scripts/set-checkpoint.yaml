rules:
  - then: [{set_state: {checkpoint.x: =player.transform.x, checkpoint.y: =player.transform.y}}]
