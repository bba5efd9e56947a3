id: animals
version: 1.1.0
summary: Animals that grow up and produce, on the days that they are fed.
library: animals
abi: "1.1"
requires: {game.engine: "^1.0", growth: "^1.0", chance: "^1.0"}
optional: {inventory: "^1.0"}   # Only so that `check` knows the items.
tolerant: true

config:
  keys:
    reach:
      description: How many tiles away a player can feed. A diagonal counts as one.
      type: integer
      minimum: 0
      maximum: 1000000
      default: 1

content:
  animal:
    summary: A species.
    folder: animals
    schema:
      keys:
        title: {type: string}
        stages:
          description: "In order, each a number of days, a name, or {id, days}."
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
              spriteRef: {type: string, description: For a kit that draws it.}
        feedRequired: {type: boolean, default: true, description: Whether only the days on which it was fed count.}
        hungry:
          description: The badge that it wears until it is fed.
          keys: {spriteRef: {type: string}}
        produce:
          description: A list of entries, or one. A bare name is a table, or else an item.
          <<: &entry
            additionalProperties: false
            minLength: 1
            properties:
              item: {type: string, minLength: 1, refersTo: inventory.item}
              table: {type: string, refersTo: table}
              count:
                description: "A number, [min, max] or {min, max}. By default 1."
                type: [integer, array, object]
                minimum: 0
                maximum: 1000000
                items: &end {type: integer, minimum: 0, maximum: 1000000}
                minItems: 2
                maxItems: 2
                required: [min, max]
                keys: {min: *end, max: *end}
              weight: {type: number, minimum: 0, maximum: 1.0e+15, description: One entry is picked by weight. By default 1.}
              chance: {type: number, minimum: 0, maximum: 1, description: The entry comes by itself with this probability.}
          type: [array, string, object]
          items: {<<: *entry, type: [string, object]}
        produceEvery: {type: integer, minimum: 1, maximum: 1000000, default: 1, description: In days that count.}
        data: {description: Whatever the game likes.}
extends:
  game.engine.archetype:
    species: {type: string, refersTo: animal, description: "For the kind `animal`. By default the one with this id."}
moddable: [config, animal, feed, before-feed, before-produce]

components:
  animal:
    requires: [growing]
    fields: {species: {type: name, refersTo: animal, parkIfMissing: true}}
    shows:
      sprite: "species.stages.{growing.stage}.spriteRef"
      badge: {if: growing.tended, else: species.hungry.spriteRef}
      shape: {value: circle}
      tint: "{growing.stage}"

listens: [growth-stage, growth-cycle]
events:
  animal-fed: {summary: An animal has had today's feed., fields: {animal: entity, species: &species {type: name, refersTo: animal}, actor: entity}}
  animal-grow:
    summary: An animal has reached another stage.
    fields: {animal: entity, species: *species, stage: name, index: i32, adult: bool}
    narrate: "a {species} reaches the stage {stage}"
  animal-produce:
    summary: An animal has made something. Rules say who gets it.
    fields: {animal: entity, species: *species, item: {type: name, mentions: item}, count: i32}
    narrate: "a {species} gives {count} {item}"
hooks:
  before-feed: {summary: Can keep an animal from being fed., fields: {animal: entity, species: *species, actor: entity}}
  before-produce:
    summary: Can change what an animal makes, or keep it from making it.
    fields: {animal: entity, species: *species, item: {type: name, mutable: true}, count: {type: i32, mutable: true}}

verbs:
  feed:
    summary: Meets an animal's need for today. It takes nothing.
    player: true
    primary: target
    args: &target {target: {type: entity, default: self}}
    refusals:
      not-an-animal: &not_an_animal It is no animal.
      already-fed: It has been fed today.
      out-of-reach: "It is hidden or too far from a player, or their scene is not running."
      cancelled: A hook said no.
  is_fed: {kind: condition, summary: Whether an animal has been fed today., primary: target, args: *target}
  get_animal:
    kind: query
    player: true
    summary: An animal's state. One whose species has gone has no stage.
    primary: target
    args: *target
    result:
      fields: &state
        animal: entity
        species: name
        stage: name
        index: {type: i32, summary: Of the stage from 0.}
        age: f64
        daysLeft: {type: i32, summary: "Until it is adult, or after that until it next produces."}
        adult: bool
        fed: bool
    refusals: {not-an-animal: *not_an_animal}
  get_animals:
    kind: query
    player: true
    summary: The state of every animal in every scene, or of one species.
    primary: species
    args: {species: {<<: *species, optional: true}}
    result: {type: list, fields: *state}

services:
  herd:
    functions:
      make: {summary: The factory of the kind `animal`., callback: true, args: {entity: entity, archetype: name}}

resources:
  state: {query: get_animals}

prompts:
  add_animal:
    summary: Add a species, and raise one until it produces.
    args:
      species: {summary: The animal.}
      produce: {summary: What it gives., default: something that suits it}
    text: |
      Add the animal "${species}", which gives ${produce}.

      1. Create an `item` for each thing that it produces, unless the game has it.
      2. Create the `animal`, with its `stages` and `produce`, and an `archetype` of the same id with `kind: animal`.
      3. See that some rule on `animal-produce` hands the item out. Add one if none does.
      4. `spawn` one. `feed` it and `sleep`, day by day, until `animal-produce` is among the events.

diagnostics:
  missing-species: An archetype of the kind `animal` that is of no species.
  not-an-animal: "`species` on an archetype of another kind."
  dangling-reference: An unknown table, or with `inventory` an unknown item.
  conflicting-keys: A produce entry mixes two shapes.
  missing-key: A produce entry has none of the shapes.
  bad-range: A count that ends below its start.
  empty-table: Weights that are all 0.
