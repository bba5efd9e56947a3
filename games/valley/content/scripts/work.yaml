# Work is charged when it has been done. The hooks refuse what the player is too tired for.
rules:
  - when: {event: plot-tilled, match: {actor: player, inArea: false}}
    then: [{add_state: {player.stamina: =-effort.till}}]
  - when: {event: crop-sown, match: {actor: player, inArea: false}}
    then: [{add_state: {player.stamina: =-effort.sow}}]
  - when: {event: plot-watered, match: {actor: player, inArea: false}}
    if: [{not: {has_item: golden_can}}]
    then: [{add_state: {player.stamina: =-effort.water}}]
  - when: {event: crop-harvested, match: {actor: player}}
    then: [{add_state: {player.stamina: =-effort.harvest, player.skills.farming: 1}}, {notify: harvested}]
  - when: {event: animal-fed, match: {actor: player}}
    then: [{add_state: {player.stamina: =-effort.feed, player.skills.herding: 1}}]

  - when: {state: {player.skills.farming: {gte: 50}}}
    then: [{notify: skill.farming}]
    once: true
  - when: {state: {player.skills.herding: {gte: 100}}}
    then: [{notify: skill.herding}]
    once: true
