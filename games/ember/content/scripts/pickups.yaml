rules:
  - when: {enter: {archetype: spark}}
    then:
      - add_state: {run.sparks: 1}
      - play_sound: spark
      - burst: {particles: sparks, count: 5}
      - despawn: self

  - when: {enter: {archetype: heart}}
    if: is_alive
    then:
      - heal: 1
      - play_sound: heal
      - float_text: {text: warmer, color: "#ffc24b"}
      - despawn: self
