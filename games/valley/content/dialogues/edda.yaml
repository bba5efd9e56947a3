speaker: edda.name
start: [fond, wet, hello]
nodes:
  fond: {if: [{var: self.affection, gte: 20}], text: edda.fond, next: topics}
  wet: {if: [{var: world.weather, in: [rain, storm]}], text: edda.wet, next: topics}
  hello: {text: edda.hello, next: topics}
  topics:
    text: edda.topics
    choices:
      - id: feast
        text: say.feast
        next:
          - {if: [{var: player.questProgress.feast, eq: 0}], node: offer}
          - {if: [{var: player.questProgress.feast, eq: 1}], node: soup}
          - {if: [{var: player.questProgress.feast, eq: 2}], node: tart}
          - {if: [{var: player.questProgress.feast, eq: 3}], node: pie}
          - {if: [{var: player.questProgress.feast, eq: 4}], node: invitation}
          - memories
      - id: give_pumpkin
        text: say.give.pumpkin
        if: [{has_item: pumpkin}, {var: self.giftedOn, ne: =calendar.daysPassed}]
        then: [{call: {script: gift, item: pumpkin, worth: 5}}]
        next: delighted
      - id: give_parsnip
        text: say.give.parsnip
        if: [{has_item: parsnip}, {var: self.giftedOn, ne: =calendar.daysPassed}]
        then: [{call: {script: gift, item: parsnip, worth: 2}}]
        next: pleased
      - {id: bye, text: say.bye}
  delighted: {text: edda.delighted, next: topics}
  pleased: {text: edda.pleased, next: topics}

  # statemachines/feast.yaml hears these choices, and moves the quest on.
  offer:
    text: edda.offer
    choices: [{id: accept, text: say.accept, next: soup}, {id: back, text: say.back, next: topics}]
  soup:
    text: edda.soup
    choices:
      - id: deliver
        text: say.deliver
        if: [{can_exchange: {take: &soup {parsnip: 5}}}]
        then: [{exchange: {take: *soup, earn: 300}}]
        next: tart
      - {id: back, text: say.back, next: topics}
  tart:
    text: edda.tart
    choices:
      - id: deliver
        text: say.deliver
        # Eggs of either size will do. Large ones sell for more, so she takes them last.
        if:
          - has_item: {item: tomato, count: 6}
          - any:
              - can_exchange: {take: {egg: 6}}
              - can_exchange: {take: {egg: 5, large_egg: 1}}
              - can_exchange: {take: {egg: 4, large_egg: 2}}
              - can_exchange: {take: {egg: 3, large_egg: 3}}
              - can_exchange: {take: {egg: 2, large_egg: 4}}
              - can_exchange: {take: {egg: 1, large_egg: 5}}
              - can_exchange: {take: {large_egg: 6}}
        then:
          - for_each: =range(6)
            as: each
            then: [{if: {has_item: egg}, then: [{take_item: egg}], else: [{take_item: large_egg}]}]
          - exchange: {take: {tomato: 6}, earn: 600}
        next: pie
      - {id: back, text: say.back, next: topics}
  pie:
    text: edda.pie
    choices:
      - id: deliver
        text: say.deliver
        if: [{can_exchange: {take: &pie {pumpkin: 3, milk: 2}}}]
        then: [{exchange: {take: *pie, earn: 1200}}]
        next: invitation
      - {id: back, text: say.back, next: topics}
  invitation: {text: edda.invitation, next: topics}
  memories: {text: edda.memories, next: topics}
