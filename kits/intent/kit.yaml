id: intent
version: 1.1.0
summary: Turns a click or a key press on a tile into the action that suits the tile.
library: intent
abi: "1.0"
requires: {game.engine: "^1.0", grid: "^1.0", movement: "^1.0"}
optional: {routing: "^1.0"}

config:
  keys:
    order:
      description: >-
        The handlers, and actions that take `tile`, that `interact` tries in order; the default is every handler by rank.
        `others` stands for the unlisted handlers by rank, and `refuse` ends the list.
      type: array
      items: {type: string, minLength: 1}
      uniqueItems: true
    reach:
      description: How many tiles away a player can interact. A diagonal counts as one tile.
      type: integer
      minimum: 0
      maximum: 1000000
      default: 1
    usableKinds:
      description: The kinds of instance that the handler `interact` always treats as usable.
      type: array
      items: {type: string, format: name}
      default: [npc]
mistakes: [bad-tile]
moddable: [config, usable, player_intent, before-intent, before-intent-action]

components:
  usable:
    summary: Sets whether the handler `interact` can use an instance, regardless of its items, dialogue and rules.
    fields: {enabled: {type: bool, default: true}}
  errand:
    summary: On an actor that is walking to an instance that it tapped.
    fields: {target: entity, item: name, sender: name}

listens: [routing.walk-arrive, routing.walk-stop, routing.walk-fail]
events:
  player-intent:
    summary: An intent succeeded or was refused.
    fields:
      actor: entity
      action: {type: name, enum: &actions [move, interact]}
      tile: &tile {type: list, items: i32}
      ok: bool
      handler: {type: name, summary: "The handler that acted or refused. For a move it is step, walk or turn."}
      code: {type: name, summary: The refusal's code.}
      scene: &scene_name {type: name, mentions: scene}
      item: name
      target: {type: entity, summary: The instance that the handler `interact` chose.}
      cost: {type: f64, summary: The cost that hooks set. It is 0 after a refusal.}

hooks:
  before-intent:
    summary: Runs before any handler. It can cancel the intent, or claim it by setting `handler` and then acting on `player-intent`.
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
    summary: Runs once the handler is chosen. It can cancel the handler's action, or set its `cost`.
    fields:
      actor: entity
      action: {type: name, enum: *actions}
      tile: *tile
      scene: *scene_name
      handler: name
      item: name
      target: entity
      cost: {type: f64, mutable: true, summary: A number that is only passed on to `player-intent`. The game's rules decide what it means.}
handles: {before-interact: {priority: 100}}

verbs:
  player_intent:
    summary: Moves to a tile or interacts with it, and returns the handler's name. If the handler refuses, its refusal is passed on.
    player: true
    primary: action
    args:
      action: {type: name, enum: [move, interact, tap], summary: "A `tap` becomes `move` or `interact`, whichever suits the tile."}
      tile: {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}, optional: true, summary: "The tile, as [x, y]. The default is the tile that the actor faces."}
      direction: {type: name, enum: [up, down, left, right], optional: true, summary: "Selects the adjacent tile in this direction, instead of `tile`."}
      item: {type: name, optional: true, summary: The item that the actor chose to use. Handlers check that the actor owns it.}
    result: name
    refusals:
      bad-tile: "`tile` is not [x, y], or was given together with `direction`."
      nowhere: The actor is not in a scene.
      paused: The player's scene is not running.
      no-map: The scene has no map.
      out-of-bounds: The tile is outside the map.
      out-of-reach: The tile is too far from the player.
      nothing-to-do: No handler applies to the tile.
      cancelled: A hook cancelled the intent.
  get_intent_order: {kind: query, summary: "Returns the handlers and actions that `interact` tries, in order.", result: {type: list, items: name}}

services:
  intents:
    summary: "Lets a kit add handlers for `interact`. A handler returns a bool, and takes `act: bool` and any of {handler: name, actor: entity, scene: entity, tile: list of i32, x: i32, y: i32, item: name}."
    functions:
      add_handler:
        summary: >-
          Registers `callback`, a service function "KIT.SERVICE.FUNCTION" marked `callback`, as a handler for `interact`; a
          lower `rank` is tried first. It is called with `act` false to ask, without changing anything, whether it applies,
          and then with `act` true to act.
        compile: true
        args: {name: name, rank: i32, callback: text}

diagnostics:
  unknown-handler: An entry in `order` is neither a handler nor a verb.
  bad-handler: A verb in `order` is not an action that needs only `tile`, or an entry follows `refuse`.
