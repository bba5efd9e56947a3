id: fishing
version: 1.0.0
summary: Fish in any water, for what the season and the weather bring.
library: fishing
abi: "1.0"
requires:
  behavior: "^1.0"
  calendar: "^1.0"
  game.engine: "^1.0"
  grid: "^1.0"
  intent: "^1.0"
  inventory: "^1.0"
  movement: "^1.0"
  presentation: "^1.0"
  weather: "^1.0"

config:
  keys:
    stamina: {type: integer, minimum: 0, maximum: 1000000, default: 8, description: What a cast costs.}

content:
  fish:
    summary: Something that can be caught, and when.
    folder: fish
    schema:
      required: [item]
      keys:
        item: {type: string, refersTo: item}
        weight: {type: number, exclusiveMinimum: 0, maximum: 1000000, default: 1, description: "How often it bites, against the others."}
        seasons: {type: array, items: {type: string, format: name}, description: By default all.}
        weather: {type: array, items: {type: string, format: name}, description: By default any.}
        skill: {type: integer, minimum: 0, default: 0, description: The least `skills.fishing` that lands it.}
moddable: [config, fish, cast_line]

components:
  splash:
    summary: Rings on the water, for a moment.
    fields: {x: f64, y: f64, since: i64}
    shows: {x: x, y: y, sprite: {value: fishing-splash}, clip: {value: rings}, clipSince: since}
  leap:
    summary: A catch on its way from the water to above the angler's head.
    fields: {item: &item {type: name, refersTo: item}, angler: entity, x: f64, y: f64, since: i64}
    shows: {x: x, y: y, sprite: item.spriteRef}
systems:
  animate: {summary: Moves leaps and ends splashes.}

handles: {before-intent: {priority: 0}}
listens: [player-intent]
events:
  "mod:fish-caught":
    summary: The angler has a fish in the bag, and now this `skill`.
    fields: {actor: entity, fish: {type: name, refersTo: fish}, item: *item, skill: i64, tile: &tile {type: list, items: i32}}
    narrate: "{actor} catches a {fish}"
  "mod:fish-too-tired":
    summary: The angler has less `stamina` than a cast `needs`.
    fields: {actor: entity, stamina: f64, needs: i64}

verbs:
  cast_line:
    summary: Fishes at any distance, and gives the item. Players go through `player_intent`.
    primary: tile
    args: {tile: {<<: *tile, optional: true, summary: By default the nearest water.}}
    result: name
    refusals:
      no-water: That is not open water.
      too-tired: The actor has too little stamina.
      nothing-biting: "No fish suits the season, the weather and the actor's skill."
      no-room: The bag could not hold every fish that may bite.
      cancelled: A hook kept the fish out of the bag.
  get_fishing:
    kind: query
    player: true
    summary: How the fishing is for the actor.
    result:
      fields:
        nearWater: bool
        stamina: {type: i64, summary: What a cast costs.}
        skill: i64
        biting: {type: list, fields: {item: *item}}

diagnostics:
  unknown-season: "A warning: a fish names a season that the calendar lacks."
  unknown-weather: "A warning: a fish names a weather that no table has."
