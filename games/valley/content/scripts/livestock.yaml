on: {tag: livestock}
everywhere: true
rules:
  - when: {interact: self}
    if: [{any: [{has_item: hay}, {is_fed: self}]}]
    then: [{feed: self}]
    else: [{notify: animal.noHay}]
  - when: {event: animal-fed, match: {animal: self}}
    then: [{take_item: hay}]
  - when: {event: animal-produce, match: {animal: self}}
    then:
      - give_item: {item: =event.item, count: =event.count, to: player}
      - {count_item: {item: =event.item, owner: player}, as: owned}
      - notify: {text: animal.produce, to: player}
