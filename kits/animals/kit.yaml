id: animals
version: 1.1.0
summary: Farm animals that grow up and produce items on the days when they are fed.
library: animals
abi: "1.1"
requires: {game.engine: "^1.0", growth: "^1.0", chance: "^1.0"}
optional: {inventory: "^1.0"}   # Only so that `check` knows the items.
tolerant: true

config:
  keys:
    reach:
      description: How many tiles away a player can feed an animal. A diagonal step counts as one tile.
      type: integer
      minimum: 0
      maximum: 1000000
      default: 1

content:
  animal:
    summary: A species of animal.
    folder: animals
    schema:
      keys:
        title: {type: string}
        stages:
          description: The stages of growth, in order. Each is a number of days, a name, or {id, days}.
          type: [array, integer]
          minimum: 0
          maximum: 1000000
          minItems: 1
          items:
            type: [integer, string, object]
            minimum: 0
            maximum: 1000000
            minLength: 1
            keys:
              id: {type: string, minLength: 1}
              days: {type: integer, minimum: 0, maximum: 1000000}
              spriteRef: {type: string, description: The id of the sprite to draw.}
        feedRequired: {type: boolean, default: true, description: "If true, the animal grows and produces only on days when it was fed."}
        hungry:
          description: The badge shown on the animal until it is fed.
          keys: {spriteRef: {type: string}}
        produce:
          description: What an adult produces, as one entry or a list. A bare name is a table's id if that table exists, otherwise an item's.
          <<: &entry
            additionalProperties: false
            minLength: 1
            properties:
              item: {type: string, minLength: 1, refersTo: inventory.item}
              table: {type: string, refersTo: table}
              count:
                description: "How many: an integer, [min, max] or {min, max}. The default is 1."
                type: [integer, array, object]
                minimum: 0
                maximum: 1000000
                items: &end {type: integer, minimum: 0, maximum: 1000000}
                minItems: 2
                maxItems: 2
                required: [min, max]
                keys: {min: *end, max: *end}
              weight: {type: number, minimum: 0, maximum: 1.0e+15, description: One of the entries without a `chance` is picked by weight. The default is 1.}
              chance: {type: number, minimum: 0, maximum: 1, description: "The probability that this entry is produced, independently of the others."}
          type: [array, string, object]
          items: {<<: *entry, type: [string, object]}
        produceEvery: {type: integer, minimum: 1, maximum: 1000000, default: 1, description: The number of days between yields. Only days on which the animal grows are counted.}
        data: {description: Any data of your own. The kit ignores it.}
extends:
  game.engine.archetype:
    species: {type: string, refersTo: animal, description: The species of an archetype of the kind `animal`. The default is the archetype's id.}
moddable: [config, animal, feed, before-feed, before-produce]

components:
  animal:
    summary: Makes an entity an animal of a species.
    requires: [growing]
    fields: {species: {type: name, refersTo: animal, parkIfMissing: true}}
    shows:
      sprite: "species.stages.{growing.stage}.spriteRef"
      badge: {if: growing.tended, else: species.hungry.spriteRef}
      shape: {value: circle}
      tint: "{growing.stage}"

listens: [growth-stage, growth-cycle]
events:
  animal-fed: {summary: An animal has been fed for today., fields: {animal: entity, species: &species {type: name, refersTo: animal}, actor: entity}}
  animal-grow:
    summary: An animal has reached another stage of growth.
    fields: {animal: entity, species: *species, stage: name, index: i32, adult: bool}
    narrate: "a {species} reaches the stage {stage}"
  animal-produce:
    summary: An animal has produced items. The kit gives them to no one, so a rule must.
    fields: {animal: entity, species: *species, item: {type: name, mentions: item}, count: i32}
    narrate: "a {species} gives {count} {item}"
hooks:
  before-feed: {summary: Runs before an animal is fed. Can cancel the feeding., fields: {animal: entity, species: *species, actor: entity}}
  before-produce:
    summary: Runs before an animal produces. Can change `item` and `count`, or cancel.
    fields: {animal: entity, species: *species, item: {type: name, mutable: true}, count: {type: i32, mutable: true}}

verbs:
  feed:
    summary: Feeds an animal for today. It takes no item.
    player: true
    primary: target
    args: &target {target: {type: entity, default: self}}
    refusals:
      not-an-animal: &not_an_animal The target is not an animal.
      already-fed: The animal has already been fed today.
      out-of-reach: The animal is hidden or too far from the player, or the player's scene is not running.
      cancelled: A hook cancelled the action.
  is_fed: {kind: condition, summary: True if the animal has been fed today., primary: target, args: *target}
  get_animal:
    kind: query
    player: true
    summary: Returns an animal's state. The stage is empty if the species has been removed from the game.
    primary: target
    args: *target
    result:
      fields: &state
        animal: entity
        species: name
        stage: name
        index: {type: i32, summary: "The index of the stage, from 0."}
        age: f64
        daysLeft: {type: i32, summary: "The days until the animal is adult or, for an adult, until it next produces."}
        adult: bool
        fed: bool
    refusals: {not-an-animal: *not_an_animal}
  get_animals:
    kind: query
    player: true
    summary: Returns the state of every animal in every scene, optionally of one species only.
    primary: species
    args: {species: {<<: *species, optional: true}}
    result: {type: list, fields: *state}

services:
  herd:
    functions:
      make: {summary: The factory that the engine calls for instances of the kind `animal`., callback: true, args: {entity: entity, archetype: name}}

resources:
  state: {query: get_animals}

prompts:
  add_animal:
    summary: Add a species, and raise one until it produces.
    args:
      species: {summary: The animal to add.}
      produce: {summary: What the animal produces., default: something that suits it}
    text: |
      Add the animal "${species}", which gives ${produce}.

      1. Create an `item` for each thing that it produces, unless the game has it.
      2. Create the `animal`, with its `stages` and `produce`, and an `archetype` of the same id with `kind: animal`.
      3. See that some rule on `animal-produce` hands the item out. Add one if none does.
      4. `spawn` one. `feed` it and `sleep`, day by day, until `animal-produce` is among the events.

diagnostics:
  missing-species: An archetype of the kind `animal` has no species document.
  not-an-animal: An archetype has the key `species`, but its kind is not `animal`.
  dangling-reference: A `produce` entry names an unknown table or, in a game with `inventory`, an unknown item.
  conflicting-keys: A `produce` entry has both `chance` and `weight`, or has `table` and another key.
  missing-key: A `produce` entry has no `item`, `table` or `weight`.
  bad-range: A count's maximum is below its minimum.
  empty-table: All the weights in `produce` are 0.
