rules:
  - when: {scene: {entered: hall}}
    then: [{play_music: blip}, {load_scene: attic}]
