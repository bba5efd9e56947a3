id: movement
version: 1.1.0
summary: Tile-by-tile movement that keeps walkers out of walls and out of each other.
library: movement
abi: "1.1"
requires: {game.engine: "^1.1", grid: "^1.1"}

config:
  keys:
    diagonal: {type: boolean, default: false, description: Whether a step may be diagonal. A diagonal step never cuts a corner.}
    walkerKinds:
      description: The kinds of instance that are walkers from the start.
      type: array
      items: {type: string, format: name}
      default: [npc, animal]
    landingRadius:
      description: How many steps away a walker may land when its destination tile is taken.
      type: integer
      minimum: 0
      maximum: 64
      default: 8
    playerSpeed:
      description: The most steps that a player can take per second, however many commands they send. 0 means no limit.
      type: number
      minimum: 0
      maximum: 1000
      default: 0
mistakes: [bad-tile]
moddable: [config, walker, move_to, face, before-move]

components:
  walker:
    summary: Makes an instance block other walkers and stay out of walls. `move_to` adds it to any instance that it moves.
    fields:
      x: {type: i32, summary: "With `y`, `width` and `height`, the box of tiles that was valid when the walker arrived. The box may be empty."}
      y: i32
      width: i32
      height: i32
    shows: {shape: {value: circle}}
  stride:
    summary: Limits a player to `playerSpeed`. It is added on the player's first step.
    fields:
      rest: {type: f64, summary: "The time until the next step is allowed, measured in steps."}
      scene: {type: entity, summary: "With the fields after it, a step that came too early and is waiting. It is empty if no step is waiting."}
      fromX: i32
      fromY: i32
      toX: i32
      toY: i32
      sender: name

listens: [spawned, teleported, scene-entered, instance-change, tile-change]
events:
  npc-move:
    summary: A walker moved to another tile. The player is a walker too.
    fields: {entity: entity, from: &tile {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}}, to: *tile, scene: &scene_name {type: name, mentions: scene}}
  npc-turn: {summary: A walker turned on the spot., fields: {entity: entity, yaw: f64}}
hooks:
  before-move:
    summary: Runs before a walker takes a step, and can cancel the step.
    fields: {entity: entity, from: *tile, to: *tile, scene: *scene_name}
handles: {before-spawn: {priority: -100}, before-teleport: {priority: -100}}

verbs:
  move_to:
    summary: >-
      Moves to a free tile immediately, and faces that way. A player can move only one step, which waits if it comes sooner
      than `playerSpeed` allows.
    player: true
    primary: tile
    args: &step {tile: *tile, target: {type: entity, default: actor}}
    refusals:
      <<: &walker_refusals
        bad-tile: "`tile` is not [x, y]."
        nowhere: The target is not in a scene.
        not-yours: A player named a target other than their own actor.
        paused: The player's scene is not running.
      immovable: The target is of a kind that cannot walk, such as a building.
      no-map: The scene has no map.
      out-of-reach: A player tried to move more than one step.
      out-of-bounds: The tile is outside the map.
      not-walkable: The tile's terrain is not walkable.
      blocked: A building or another solid instance is in the way.
      occupied: Another walker is on the tile.
      cancelled: A hook cancelled the move.
  can_move: {kind: condition, summary: Whether `move_to` would succeed., player: true, primary: tile, args: *step}
  face: {summary: Turns the target to face a tile., player: true, primary: tile, args: *step, refusals: *walker_refusals}
  at_tile: {kind: condition, summary: Whether the target stands on a tile., primary: tile, args: *step, refusals: {bad-tile: "`tile` is not [x, y]."}}

services:
  walkers:
    summary: Tells a kit where walkers stand and what is in their way.
    functions:
      is_walker: {args: {entity: entity}, result: bool, summary: Whether an entity is a walker.}
      stance:
        summary: Returns where an entity stands, how many tiles it covers, and the tile that it faces.
        args: {entity: entity}
        result:
          fields: {scene: entity, x: i32, y: i32, width: i32, height: i32, aheadX: i32, aheadY: i32, movable: bool}
        refusals: {nowhere: The entity is not in a scene.}
      obstacles:
        summary: Returns the solid instances and the other walkers in a box of tiles.
        args: {entity: entity, scene: entity, x: i32, y: i32, width: i32, height: i32}
        result: {type: list, fields: {entity: entity, x: i32, y: i32, width: i32, height: i32, walker: bool}}
      landing:
        summary: Returns the given tile if it is free for the walker, or else the nearest free tile.
        args: {entity: entity, scene: entity, x: i32, y: i32}
        result: {fields: {x: i32, y: i32}}
        refusals: {occupied: There is no free tile within `landingRadius`.}
      block:
        summary: >-
          Returns what a walker would meet on each of the 32 by 32 tiles from [32 * column, 32 * row], in reading order. 0
          is nothing, below 16 is only other walkers, and more is terrain, something solid or the map's edge.
        args: {entity: entity, scene: entity, column: i32, row: i32}
        result: {type: list, items: u8}
      hold:
        summary: >-
          Speeds up a series of steps and queries, until `release`, which the caller must call before its own callback
          returns; holds may nest. Meanwhile only `move_to` may change terrain or an instance's position, size, solidity or
          visibility.
        refusals: &for_kits {not-allowed: Only a kit may call this function.}
      release: {summary: Ends a `hold`., refusals: *for_kits}

systems:
  pace_players: {phase: physics, summary: Takes the players' waiting steps when `playerSpeed` allows.}

messages:
  player-moved: The map has changed, so you have been moved a little.
  someone-moved: The map has changed, so someone has been moved a little.

diagnostics:
  moved: "A warning on loading a save: a walker's tile is now blocked, so the walker was moved to the nearest free tile."
  missing-content: "A warning: a level has no map, so nobody can walk in it."
