speaker: Juniper
start: [wet, hello]
nodes:
  wet: {if: [{var: world.weather, in: [rain, storm]}], text: juniper.wet, next: topics}
  hello: {text: juniper.hello, next: topics}
  topics:
    text: juniper.topics
    choices:
      - id: seeds
        text: juniper.seeds
        if: [{not: {var: self.gaveSeeds}}]
        then: [{give_item: {item: strawberry_seed, count: =config.berries.packets}}, {set_state: {self.gaveSeeds: true}}]
        next: advice
      - id: give_strawberry
        text: juniper.give
        if: [{has_item: strawberry}, {var: self.giftedOn, ne: =calendar.daysPassed}]
        then: [{call: {script: gift, item: strawberry, worth: 5}}]
        next: delighted
      - {id: bye, text: juniper.bye}
  advice: {text: juniper.advice, next: topics}
  delighted: {text: juniper.delighted, next: topics}
