on: [{scene: wood}, {scene: peak}]
rules:
  - when: {scene: entered}
    then: [{call: set-checkpoint}]
