on: {archetype: icicle}
rules:
  - when:
      - {event: contact, match: {entity: self}}
      - {event: death, match: {target: self}}
      - {event: damaged, match: {source: self}}
    then:
      - burst: {particles: shards, count: 6}
      - play_sound: {sound: shatter, pitch: 1.5, gain: 0.4}
      - despawn: self
