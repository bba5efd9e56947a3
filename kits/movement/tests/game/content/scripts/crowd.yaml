# Random commands despawn people, and seldom name a tile that will do.
rules:
  - when: {scene: entered}
    then: [{move_to: [1, 0]}, {set_tile: {tile: [1, 0], kind: wall}}]
  - when: {event: despawned}
    then: [{spawn: {archetype: villager, at: [5, 5]}}, {spawn: {archetype: villager, at: [5, 5]}}]
  - when: {event: spawned}
    then: [{try: [{walk_to: {tile: [0, 0], target: =event.entity, near: true}}]}]
