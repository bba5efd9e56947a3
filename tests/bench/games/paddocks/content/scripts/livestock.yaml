on: {tag: livestock}
rules:
  - when: {event: day-start}
    then: [{feed: self}]
  - when: {event: animal-produce, match: {animal: self}}
    then: [{give_item: {item: =event.item, count: =event.count, to: player}}]
