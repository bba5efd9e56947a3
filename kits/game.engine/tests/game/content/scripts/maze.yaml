rules:
  - {when: {scene: {entered: maze}}, then: [{load_scene: cellar}]}
