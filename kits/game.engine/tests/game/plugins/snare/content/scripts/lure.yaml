rules:
  - {when: data-change, once: true, then: [{load_scene: maze}]}
