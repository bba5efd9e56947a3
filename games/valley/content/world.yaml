vars:
  # Stamina for each piece of work.
  effort: {till: 3, sow: 1, water: 2, harvest: 1, feed: 1}
  # What is paid for outside the shops. A building's is also its `data.cost`, for menus.
  prices: {sprinkler: 400, coop: 800, barn: 2500, hen: 200, cow: 900}
  # How many have been bought from Tomas.
  herd: {hens: 0, cows: 0}
  # 1 for each lesson that is over, for panels/guide.yaml.
  learnt: {till: 0, sow: 0, water: 0, feed: 0, sleep: 0, harvest: 0, sell: 0}
  # The top left tile of the building that the player is changing, and what they are doing with it.
  chosen: {x: 0, y: 0, inMenu: false, moving: false}
  # True for a moment after sleeping, so that a double press on the bed ends only one day.
  waking: false
instances:
  - {id: sky, archetype: sky, at: [0, 0], set: {visible: false}}
  - {id: site, archetype: site, at: [8, 8], set: {visible: false, clip: plan}}
  - id: player
    archetype: farmer
    at: [3, 6]
    set:
      stamina: 100
      seed: parsnip_seed
      skills: {farming: 0, herding: 0}
      questProgress: {feast: 0}
