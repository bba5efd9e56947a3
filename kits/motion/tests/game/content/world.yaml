instances:
  - id: pen
    components: {fence: {closed: true, points: [{x: 0, y: 0}, {x: 12, y: 0}, {x: 12, y: 8}, {x: 0, y: 8}]}}
  - {id: player, archetype: puck, at: [2, 2]}
  - {id: plank, at: [6, 4], components: {body: {spin: 90}, collider: {shape: box, width: 3, height: 0.5}}}
  - {id: goal, at: [10, 4], components: {collider: {radius: 1.5, sensor: true}}}
  - {id: crate, at: [2, 5], components: {solid: true, size: [2, 1]}}
  - {id: walker, at: [6, 7.5], components: {body: {steering: true, steerX: 2}, collider: {radius: 0.4, upright: true}}}
  - {id: lift, at: [9, 6], components: {body: {kinematic: true, vy: -0.5}, collider: {shape: box, width: 2, height: 0.5, oneWay: true}}}
