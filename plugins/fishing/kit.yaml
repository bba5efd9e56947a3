id: fishing
version: 1.0.0
summary: Fishing in any open water. The catch depends on the season and the weather.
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
    stamina: {type: integer, minimum: 0, maximum: 1000000, default: 8, description: The stamina that one cast costs.}

content:
  fish:
    summary: A fish that can be caught, and when it bites.
    folder: fish
    schema:
      required: [item]
      keys:
        item: {type: string, refersTo: item}
        weight: {type: number, exclusiveMinimum: 0, maximum: 1000000, default: 1, description: "How often the fish bites, relative to other fish."}
        seasons: {type: array, items: {type: string, format: name}, description: The seasons in which the fish bites. The default is all seasons.}
        weather: {type: array, items: {type: string, format: name}, description: The weather types in which the fish bites. The default is any weather.}
        skill: {type: integer, minimum: 0, default: 0, description: The lowest `skills.fishing` that can catch the fish.}
moddable: [config, fish, cast_line]

components:
  splash:
    summary: A short animation of rings on the water.
    fields: {x: f64, y: f64, since: i64}
    shows: {x: x, y: y, sprite: {value: fishing-splash}, clip: {value: rings}, clipSince: since}
  leap:
    summary: A caught fish that is moving from the water to above the angler's head.
    fields: {item: &item {type: name, refersTo: item}, angler: entity, x: f64, y: f64, since: i64}
    shows: {x: x, y: y, sprite: item.spriteRef}
systems:
  animate: {summary: Moves leaping fish and removes finished splashes.}

handles: {before-intent: {priority: 0}}
listens: [player-intent]
events:
  "mod:fish-caught":
    summary: The actor has caught a fish, which is in the bag. `skill` is the actor's new fishing skill.
    fields: {actor: entity, fish: {type: name, refersTo: fish}, item: *item, skill: i64, tile: &tile {type: list, items: i32}}
    narrate: "{actor} catches a {fish}"
  "mod:fish-too-tired":
    summary: A cast was refused because the actor has less `stamina` than the cast `needs`.
    fields: {actor: entity, stamina: f64, needs: i64}

verbs:
  cast_line:
    summary: Catches a fish at any distance, and returns the item. Players fish through `player_intent` instead.
    primary: tile
    args: {tile: {<<: *tile, optional: true, summary: "The water tile, as [x, y]. The default is the water next to the actor."}}
    result: name
    refusals:
      no-water: The tile is not open water.
      too-tired: The actor has too little stamina.
      nothing-biting: "No fish suits the season, the weather and the actor's skill."
      no-room: The bag does not have room for each of the fish that could bite.
      cancelled: A hook cancelled adding the fish to the bag.
  get_fishing:
    kind: query
    player: true
    summary: Returns whether the actor is near water, the cost of a cast, the actor's skill and the fish that are biting.
    result:
      fields:
        nearWater: bool
        stamina: {type: i64, summary: The stamina that one cast costs.}
        skill: i64
        biting: {type: list, fields: {item: *item}}

diagnostics:
  unknown-season: "Warning: a fish names a season that the calendar does not have."
  unknown-weather: "Warning: a fish names a weather type that is in no weather table."
