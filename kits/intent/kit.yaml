id: intent
version: 1.1.0
summary: Turns a click on a tile into the right action.
library: intent
abi: "1.0"
requires: {game.engine: "^1.0", grid: "^1.0", movement: "^1.0"}
optional: {routing: "^1.0"}

config:
  keys:
    order:
      description: >-
        What `interact` tries: handlers, and verbs that take `tile`. `others` stands for the handlers that are not named,
        by rank, and `refuse` ends it. By default every handler, by rank.
      type: array
      items: {type: string, minLength: 1}
      uniqueItems: true
    reach:
      description: How many tiles away a player can interact. A diagonal counts as one.
      type: integer
      minimum: 0
      maximum: 1000000
      default: 1
    usableKinds:
      description: The kinds of instance that are always worth interacting with.
      type: array
      items: {type: string, format: name}
      default: [npc]
mistakes: [bad-tile]
moddable: [config, usable, player_intent, before-intent, before-intent-action]

components:
  usable:
    summary: Says whether an instance is worth interacting with, whatever it gives, says or has rules for.
    fields: {enabled: {type: bool, default: true}}
  errand:
    summary: On whoever is walking to something that they have tapped.
    fields: {target: entity, item: name, sender: name}

listens: [routing.walk-arrive, routing.walk-stop, routing.walk-fail]
events:
  player-intent:
    summary: An intent has succeeded or been refused.
    fields:
      actor: entity
      action: {type: name, enum: &actions [move, interact]}
      tile: &tile {type: list, items: i32}
      ok: bool
      handler: {type: name, summary: "What acted or refused. For a move it is step, walk or turn."}
      code: {type: name, summary: The refusal's.}
      scene: &scene_name {type: name, mentions: scene}
      item: name
      target: {type: entity, summary: The instance that the handler `interact` chose.}
      cost: {type: f64, summary: What the hooks asked. It is 0 after a refusal.}

hooks:
  before-intent:
    summary: Can cancel an intent, or claim it by setting `handler` and then act on `player-intent`.
    fields:
      actor: entity
      action: {type: name, enum: *actions}
      tile: *tile
      scene: *scene_name
      walkable: bool
      buildable: bool
      water: bool
      item: name
      handler: {type: name, mutable: true}
      cost: {type: f64, mutable: true}
  before-intent-action:
    summary: Can cancel what the chosen handler is about to do, or put a price on it.
    fields:
      actor: entity
      action: {type: name, enum: *actions}
      tile: *tile
      scene: *scene_name
      handler: name
      item: name
      target: entity
      cost: {type: f64, mutable: true, summary: Only passed on to `player-intent`. Rules give it meaning.}
handles: {before-interact: {priority: 100}}

verbs:
  player_intent:
    summary: Moves to a tile or acts on it, and gives the handler's name. A handler's own refusal is passed on.
    player: true
    primary: action
    args:
      action: {type: name, enum: [move, interact, tap], summary: "A `tap` becomes whichever of the two suits the tile."}
      tile: {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}, optional: true, summary: By default the one that the actor faces.}
      direction: {type: name, enum: [up, down, left, right], optional: true, summary: "In place of `tile`, the next one that way."}
      item: {type: name, optional: true, summary: "What the actor has chosen to use. Handlers check that it is owned."}
    result: name
    refusals:
      bad-tile: "`tile` is not [x, y], or comes with `direction`."
      nowhere: The actor does not stand in a scene.
      paused: A player's scene is not running.
      no-map: The scene has no map.
      out-of-bounds: The tile is off the map.
      out-of-reach: The tile is too far from a player.
      nothing-to-do: No handler applies.
      cancelled: A hook said no.
  get_intent_order: {kind: query, summary: What `interact` tries., result: {type: list, items: name}}

services:
  intents:
    functions:
      add_handler:
        summary: >-
          Registers a handler for `interact`; a lower `rank` is tried first, and the handler `interact` has 100. `callback`
          is a service function "KIT.SERVICE.FUNCTION" that is marked so and gives a bool. It takes `act: bool` and, in any
          order, any of {handler: name, actor: entity, scene: entity, tile: list of i32, x: i32, y: i32, item: name}. It is
          first called with `act` false, and must then change nothing: it gives false for "not mine", refuses, or gives
          true. After true, unless a hook cancels, it is called again with `act` true, and acts or refuses.
        compile: true
        args: {name: name, rank: i32, callback: text}

diagnostics:
  unknown-handler: "`order` names neither a handler nor a verb."
  bad-handler: A verb in `order` does not suit, or an entry follows `refuse`.
