world: {kit: world.racetrack, doc: ring}
instances:
  - {id: player, archetype: kart, place: grid-1}
  - {id: ann, archetype: kart, place: grid-2, components: {rival: {}}}
layers: [ground, things]
