instances:
  - {id: player, at: [1.5, 1.6], components: {body: {steering: true, steerX: 3}, collider: {radius: 0.4, upright: true}}}
  - {id: lift, at: [2, -3], components: {body: {kinematic: true, vx: 1}, collider: {shape: box, width: 3, height: 0.5}}}
  - {id: rider, at: [2, -3.65], components: {body: {}, collider: {radius: 0.4}}}
  - {id: field, at: [0, 0], components: {collider: {radius: 50, sensor: true}}}
