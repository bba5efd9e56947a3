# A brazier is a checkpoint. It lights when the hero is beside it, unless an enemy is within its `guardRange`.
on: {archetype: brazier}
rules:
  - when: {every: 6}
    if: [=not self.lit, {in_zone: self}, is_alive]
    then:
      - {nearest: {who: {tag: enemy}, within: =self.guardRange}, as: guard}
      - if: =guard
        then: [{set_state: {run.hint: guarded}}]
        else: [{set_state: {lit: true, run.hint: ""}}, {emit: {event: brazier-lit, brazier: =self}}]

  - when: {leave: self}
    then: [{set_state: {run.hint: ""}}]

  - when: {event: brazier-lit, match: {brazier: self}}
    then:
      - call: set-checkpoint
      - heal: =player.health.max
      - play_clip: lit
      - play_sound: kindle
      - set_emitter: embers
      - burst: {particles: sparks, count: 30}
      - spawn: {archetype: glow, at: [=self.transform.x, =self.transform.y - 0.4]}
