# The quest. What it needs may be gathered in any order.
initial: prologue
transitions:
  - when: {event: item-given, match: {item: pearl}}
    if: [{quest_is: beacon}]
    then: [{advance_objective: {quest: beacon, objective: pearls}}]
states:
  prologue:
    transitions:
      - {when: {scene: {entered: courtyard}}, to: gathering}
  gathering:
    onEnter: [{start_quest: beacon}, {notify: story.arrival}]
    transitions:
      - when: {event: item-given, match: {item: [tinderbox, key, oil]}}
        then: [{complete_objective: {quest: beacon, objective: =event.item}}]
      - when: {event: objective-change}
        if: [{has_item: tinderbox}, {has_item: oil}]
        to: climbing
  climbing:
    onEnter:
      - play_clip: {clip: open, target: gate}
      - set_solid: {solid: false, target: gate}
      - notify: story.ready
    transitions:
      - when: {event: state-change, match: {machine: bells, to: open}}
        then: [{complete_objective: {quest: beacon, objective: bells}}]
      - {when: {event: beacon-lit}, to: epilogue}
  epilogue:
    onEnter:
      - complete_objective: {quest: beacon, objective: light}
      - delay: {seconds: 3}
      - end_game: won
