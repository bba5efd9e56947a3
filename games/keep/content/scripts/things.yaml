rules:
  - when: {interact: {tag: pickup}}
    then: [{despawn: self}]
  - when: {event: item-given, match: {owner: player}}
    then: [{notify: satchel.gained}]
  - when: {interact: {archetype: chest}}
    if: [{var: self.clip, eq: open}]
    then: [{notify: chest.empty}]
  - when: {interact: {archetype: chest}}
    once: true
    then: [{play_clip: open}]
  - when: {interact: {archetype: bell}}
    then: [{play_clip: ring}]
  - when: {event: dialogue-start, match: {target: {tag: patrols}}}
    then: [{stop_walking: =event.target}]
