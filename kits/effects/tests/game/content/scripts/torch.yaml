on: {archetype: torch}
rules:
  - when: {interact: self}
    then:
      - flash
      - {float_text: torch.lit}
      - {burst: sparks}
      - {tween: {opacity: 0.5, from: {scale: 0}}}
      - {tween: {tint: red, repeat: -1}}
      - {reveal: {at: [20, 10], size: [6, 4], viewer: actor}}
      - {conceal: 1}
      - {show_shape: {at: [3, 3], radius: 2}}
      - {set_camera: {at: [3, 3], bounds: [0, 0, 30, 20], duration: 1}}
      - {set_camera: {zoom: 2}}
      - {fade_out: 1}
      - {delay: 5}
      - next_scene
