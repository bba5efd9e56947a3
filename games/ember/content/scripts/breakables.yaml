on: [{tag: enemy}, {archetype: crystal}]
rules:
  - when: {event: damaged, match: {target: self, current: {gt: 0}}}
    then: [flash, {burst: {particles: shards, count: 5}}, {play_sound: hit}, {shake: {strength: 0.08, duration: 0.12}}]

  - when: {event: death, match: {target: self}}
    then:
      - burst: shards
      - play_sound: shatter
      - shake: {strength: 0.12, duration: 0.15}
      - {roll_table: =self.archetype, as: loot}
      - for_each: =loot.results
        as: drop
        then:
          - {roll: 360, as: angle}
          - spawn:
              archetype: =drop.value
              at: [=self.transform.x, =self.transform.y]
              set: {body.vx: =4 * cos(angle), body.vy: =4 * sin(angle), body.gravityScale: 1}
      - despawn: self

  - when: {event: contact, match: {entity: self, tileKind: spikes}}
    if: {is_alive: self}
    then: [{damage: {amount: =self.health.current, target: self}}]
