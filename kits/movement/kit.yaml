id: movement
version: 1.1.0
summary: Steps from tile to tile, never into a wall or each other.
library: movement
abi: "1.1"
requires: {game.engine: "^1.1", grid: "^1.1"}

config:
  keys:
    diagonal: {type: boolean, default: false, description: Whether a step may be diagonal. It never cuts a corner.}
    walkerKinds:
      description: The kinds of instance that are walkers from the start.
      type: array
      items: {type: string, format: name}
      default: [npc, animal]
    landingRadius:
      description: How many steps from a taken tile a walker may land.
      type: integer
      minimum: 0
      maximum: 64
      default: 8
    playerSpeed:
      description: The most steps that a player takes in a second, however many commands they send. With 0 there is no limit.
      type: number
      minimum: 0
      maximum: 1000
      default: 0
mistakes: [bad-tile]
moddable: [config, walker, move_to, face, before-move]

components:
  walker:
    summary: It blocks other walkers and is kept out of walls. Whatever `move_to` moves gains it.
    fields:
      x: {type: i32, summary: "With the rest, its footing: tiles that were good when it came there. It may be empty."}
      y: i32
      width: i32
      height: i32
    shows: {shape: {value: circle}}
  stride:
    summary: Holds a player to `playerSpeed`. They gain it with their first step.
    fields:
      rest: {type: f64, summary: "How long until the next step may be taken, in steps."}
      scene: {type: entity, summary: "With the fields that follow, a step that came early and is waiting. It may be empty."}
      fromX: i32
      fromY: i32
      toX: i32
      toY: i32
      sender: name

listens: [spawned, teleported, scene-entered, instance-change, tile-change]
events:
  npc-move:
    summary: "A walker, the player too, has gone to another tile."
    fields: {entity: entity, from: &tile {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}}, to: *tile, scene: &scene_name {type: name, mentions: scene}}
  npc-turn: {summary: A walker has turned on the spot., fields: {entity: entity, yaw: f64}}
hooks:
  before-move:
    summary: Can keep a walker from a step.
    fields: {entity: entity, from: *tile, to: *tile, scene: *scene_name}
handles: {before-spawn: {priority: -100}, before-teleport: {priority: -100}}

verbs:
  move_to:
    summary: Goes to a free tile at once, facing that way. A player can take only one step, which waits if it comes sooner than `playerSpeed` allows.
    player: true
    primary: tile
    args: &step {tile: *tile, target: {type: entity, default: actor}}
    refusals:
      <<: &walker_refusals
        bad-tile: "`tile` is not [x, y]."
        nowhere: It does not stand in a scene.
        not-yours: A player named someone else.
        paused: A player's scene is not running.
      immovable: "It is of a kind that does not walk, such as a building."
      no-map: The scene has no map.
      out-of-reach: A player asked for more than a step.
      out-of-bounds: The tile is off the map.
      not-walkable: The terrain is in the way.
      blocked: A building or something else solid is in the way.
      occupied: Another walker is there.
      cancelled: A hook said no.
  can_move: {kind: condition, summary: Whether `move_to` would succeed., player: true, primary: tile, args: *step}
  face: {summary: Turns towards a tile., player: true, primary: tile, args: *step, refusals: *walker_refusals}
  at_tile: {kind: condition, summary: Whether it stands on this tile., primary: tile, args: *step, refusals: {bad-tile: "`tile` is not [x, y]."}}

services:
  walkers:
    functions:
      is_walker: {args: {entity: entity}, result: bool}
      stance:
        summary: "Where it stands, how many tiles it takes up, and the tile that it faces."
        args: {entity: entity}
        result:
          fields: {scene: entity, x: i32, y: i32, width: i32, height: i32, aheadX: i32, aheadY: i32, movable: bool}
        refusals: {nowhere: It does not stand in a scene.}
      obstacles:
        summary: The solid instances and the other walkers in a box of tiles.
        args: {entity: entity, scene: entity, x: i32, y: i32, width: i32, height: i32}
        result: {type: list, fields: {entity: entity, x: i32, y: i32, width: i32, height: i32, walker: bool}}
      landing:
        summary: This tile if it is free for the walker, or else the nearest that is.
        args: {entity: entity, scene: entity, x: i32, y: i32}
        result: {fields: {x: i32, y: i32}}
        refusals: {occupied: There is none within the `landingRadius`.}
      block:
        summary: >-
          What a walker would meet on each of 32 by 32 tiles, in reading order: 0 for nothing, less than 16 for other walkers only,
          and more for terrain, something solid or the map's edge. The first tile is [32 * column, 32 * row].
        args: {entity: entity, scene: entity, column: i32, row: i32}
        result: {type: list, items: u8}
      hold:
        summary: >-
          Makes a series of steps and questions faster. The caller promises that until `release`, which it calls before its own
          callback returns, only `move_to` changes terrain or an instance's place, size, solidity or visibility. Holds may nest.
        refusals: &for_kits {not-allowed: Only a kit may call it.}
      release: {summary: Ends a `hold`., refusals: *for_kits}

systems:
  pace_players: {phase: physics, summary: Takes the players' steps that were waiting.}

messages:
  player-moved: The map has changed, so you have been moved a little.
  someone-moved: The map has changed, so someone has been moved a little.

diagnostics:
  moved: "A warning in a load: a walker stood on a tile that is now blocked, and is on the nearest free one."
