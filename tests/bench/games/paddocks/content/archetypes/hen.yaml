kind: animal
tags: [livestock]
components:
  growing: {age: 3}
  pace: {speed: 2}
  state: {paddock: {x: 0, y: 0}}
