rules:
  # The hooks have seen to it that the player can pay.
  - when: {event: placement-change, match: {change: placed, byPlayer: true}}
    then: [{add_money: "=-prices[event.building]"}]
  - when: {event: placement-change, match: {change: removed, byPlayer: true}}
    then: [{add_money: "=prices[event.building]"}]

  # Opens panels/building.yaml.
  - when: {interact: [{archetype: sprinkler}, {archetype: coop}, {archetype: barn}]}
    then: [{set_state: {chosen.x: =event.target.transform.x, chosen.y: =event.target.transform.y, chosen.inMenu: true}}]

  - when: {event: action-refused, match: {verb: [place_building, move_building]}}
    then:
      - if: {var: event.code, eq: blocks-way}
        then: [{notify: refusal.way}]
        else: [{notify: refusal.site}]
      - play_sound: refuse
