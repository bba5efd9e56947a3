rules:
  - when: {every: 60}
    then:
      - steer: {x: =-player.body.steerX, target: player}
      - set_velocity: {x: =-lift.body.vx, target: lift}
  - when: tick
    then: [{cast_ray: {target: player, turn: 90}}]
