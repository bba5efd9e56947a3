rules:
  - {when: {event: plot-tilled}, then: [{set_state: {learnt.till: 1}}], once: true}
  - {when: {event: crop-sown}, then: [{set_state: {learnt.sow: 1}}], once: true}
  - {when: {event: plot-watered}, then: [{set_state: {learnt.water: 1}}], once: true}
  - {when: {event: animal-fed}, then: [{set_state: {learnt.feed: 1}}], once: true}
  - {when: {event: day-end}, then: [{set_state: {learnt.sleep: 1}}], once: true}
  - {when: {event: crop-harvested}, then: [{set_state: {learnt.harvest: 1}}], once: true}
  - {when: {event: item-sold}, then: [{set_state: {learnt.sell: 1}}], once: true}

  # A lesson that the player passes over, or that the rain does for them, gives way to the next.
  - {when: {event: all-watered, match: {count: {gt: 0}}}, then: [{set_state: {learnt.water: 1}}]}
  - {when: {event: day-end}, if: [{var: learnt.sow}], then: [{set_state: {learnt.water: 1, learnt.feed: 1}}]}
  - {when: {event: day-end}, if: [{var: learnt.harvest}], then: [{set_state: {learnt.sell: 1}}]}

  # A new packet comes to hand when the last is empty.
  - when: {event: item-bought}
    if: [{item_has_tag: {item: =event.item, tag: seed}}, {not: {has_item: =player.seed}}]
    then: [{set_state: {player.seed: =event.item}}]

  # Says why a key or a click did nothing.
  - when:
      - {event: player-intent, match: {ok: false, code: cancelled}}
      - {event: action-refused, match: {verb: feed, code: cancelled}}
    then: [{notify: stamina.spent}, {play_sound: refuse}]
  - when: {event: player-intent, match: {ok: false, code: out-of-season}}
    then: [{notify: refusal.season}, {play_sound: refuse}]
  - when: {event: action-refused, match: {verb: feed, code: already-fed}}
    then: [{notify: animal.fed}]
