id: placement
version: 1.1.0
summary: Buildings on the grid, which never overlap.
library: placement
abi: "1.1"
requires: {game.engine: "^1.1", grid: "^1.1"}
optional: {movement: "^1.0"}

config:
  keys:
    reach:
      description: How many tiles away a player may build, move or remove.
      type: integer
      minimum: 0
      maximum: 1000000
      default: 8
    keepConnected:
      description: Whether to refuse a player's building that would cut them off from a tile that they can walk to now.
      type: boolean
      default: false

content:
  building:
    summary: Something that takes up tiles.
    folder: buildings
    schema:
      keys:
        title: {type: string}
        footprint:
          description: "In tiles, as [width, height] or {width, height}. By default one tile."
          type: [array, object]
          items: &side {type: integer, minimum: 1, maximum: 256}
          minItems: 2
          maxItems: 2
          keys: {width: *side, height: *side, w: *side, h: *side}
        spriteRef: {type: string, description: For a kit that draws it. It is scaled to the footprint's width.}
        buildable: {type: boolean, default: true, description: Whether a player may build it.}
        blocksMovement: {type: boolean, default: true}
        tags: {type: array, items: {type: string, format: name}}
        data: {type: object, description: "For rules and views, such as a cost."}
extends:
  game.engine.archetype:
    building: {type: string, refersTo: building, description: "For the kind `building`. By default the one with this id."}
mistakes: [bad-tile]
moddable:
  [config, building, place_building, move_building, remove_building, before-place, before-move-building,
   before-remove-building]

components:
  building:
    requires: [instance, size]
    summary: Its footprint is its `size`, from the tile of its transform.
    fields:
      id: {type: name, refersTo: building, parkIfMissing: true}
      builder: {type: entity, summary: Who built it. Only that player may move or remove it.}
      scene: {type: name, refersTo: scene, summary: "With the next four, where this kit last put it."}
      x: i32
      y: i32
      width: i32
      height: i32
      shape: {type: i64, summary: "A digest of what its document last asked for, so that edits reach old saves."}
    shows: {sprite: id.spriteRef, tint: id}
  displaced:
    summary: On a building that a changed map has moved. It goes back to this tile when it can.
    fields: {x: i32, y: i32}

listens: [building-removed, teleported]
events:
  placement-change:
    summary: A building has been placed, moved or removed.
    fields:
      change: {type: name, enum: [placed, moved, removed]}
      building: {type: name, refersTo: building}
      entity: entity
      scene: &scene_name {type: name, mentions: scene}
      tile: &tile {type: list, items: i32, expects: &pair {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}}
      from: {type: list, items: i32, summary: Where a moved one stood.}
      width: i32
      height: i32
      actor: {type: entity, summary: None when content or the engine's verbs did it.}
      byPlayer: bool
    narrate: "a {building} is {change}"

hooks:
  before-place:
    summary: Can keep a building from being placed. `can_place` and `spawn` ask it too.
    fields:
      building: {type: name, refersTo: building}
      scene: *scene_name
      tile: *tile
      width: i32
      height: i32
      actor: entity
      byPlayer: bool
  before-move-building:
    summary: Can keep a building from moving to `tile`. `teleport` asks it too.
    fields:
      building: {type: name, refersTo: building}
      scene: *scene_name
      tile: *tile
      width: i32
      height: i32
      actor: entity
      byPlayer: bool
      entity: entity
      from: *tile
  before-remove-building:
    summary: Can keep a building standing.
    fields:
      building: {type: name, refersTo: building}
      scene: *scene_name
      tile: *tile
      width: i32
      height: i32
      actor: entity
      byPlayer: bool
      entity: entity
handles: {before-spawn: {priority: -100}, before-teleport: {priority: -100}}

verbs:
  place_building:
    summary: Builds, with the top left corner on this tile.
    player: true
    primary: building
    args:
      building: &building {type: name, refersTo: building}
      tile: *tile
      scene: &scene {type: name, mentions: scene, optional: true, summary: By default the actor's.}
      id: {type: name, optional: true, summary: The entity's name. A player cannot give one.}
    result: entity
    refusals:
      <<: &site_refusals
        bad-tile: "A tile is not [x, y]."
        no-such-scene: The scene is not there.
        no-map: The scene has no map.
        out-of-bounds: Some of it would be off the map.
        bad-terrain: A tile cannot be built on.
        overlap: Another building is there.
        occupied: Someone or something solid is there.
        blocks-way: It would cut the player off from part of the map.
        out-of-reach: "It is too far from a player, or their scene is not running."
        cancelled: A hook said no.
      not-buildable: Only rules may build it.
      name-taken: That scene has an entity of this name.
      not-allowed: "A player gave a name, or paths would misread it."
  can_place:
    kind: condition
    summary: Whether `place_building` would succeed.
    player: true
    primary: building
    args: &site {building: *building, tile: *tile, scene: *scene}
  why_not_place:
    kind: query
    summary: The refusal that `place_building` would give, or an empty code.
    player: true
    primary: building
    args: *site
    result: {fields: {code: name, message: text}}
  move_building:
    summary: Moves a building's top left corner to this tile, within its scene.
    player: true
    args:
      tile: *tile
      target: &target {type: entity, optional: true, summary: "By default the one at `from`, or self."}
      from: {type: list, items: i32, optional: true}
      scene: *scene
    refusals:
      <<: *site_refusals
      no-building: It is not a building.
      not-yours: The player did not build it.
  remove_building:
    summary: Removes a building.
    player: true
    primary: target
    args:
      target: {type: entity, optional: true, summary: "By default the one at `tile`, or self."}
      tile: {type: list, items: i32, expects: *pair, optional: true}
      scene: *scene
    refusals:
      bad-tile: "A tile is not [x, y]."
      no-such-scene: The scene is not there.
      no-building: It is not a building.
      not-yours: The player did not build it.
      out-of-reach: "It is too far from a player, or their scene is not running."
      cancelled: A hook said no.
  what_is_here:
    kind: query
    summary: The building that covers a tile, if any, and every instance there.
    player: true
    primary: tile
    args: {tile: *tile, scene: *scene}
    result: {fields: {building: name, entity: entity, tile: *tile, width: i32, height: i32, occupants: {type: list, items: entity}}}
    refusals: {bad-tile: "A tile is not [x, y].", no-such-scene: The scene is not there., out-of-reach: A player asked about another scene.}
  count_buildings:
    kind: query
    summary: How many stand, in every scene or in one.
    primary: building
    args: {building: {type: name, refersTo: building, optional: true}, scene: {type: name, mentions: scene, optional: true}}
    result: i32
  get_building_data:
    kind: query
    summary: "One key of a document's `data`, such as its cost, or null."
    args: {building: *building, key: text}
    result: value
  get_buildings:
    kind: query
    summary: Every kind of building, by id, for a menu.
    player: true
    result:
      type: list
      fields: {id: name, title: text, width: i32, height: i32, buildable: bool, blocksMovement: bool, data: value}

services:
  buildings:
    functions:
      make: {summary: The factory of the kind `building`., callback: true, args: {entity: entity, archetype: name}}

prompts:
  add_building:
    summary: Add a building that a player can place, and place one.
    args:
      name: {summary: The building.}
      purpose: {summary: What it does and costs., default: It is free and only stands there.}
    text: |
      Add the building "${name}". ${purpose}

      1. Read the game's other buildings, and how it charges for them.
      2. Create the `building`, with a `title` and a `footprint`. It needs an archetype only for fields or rules.
      3. For a price, add a hook on `before-place` that cancels, and a rule on `placement-change` that charges.
      4. Find room with `show_map`, call `place_building`, and see that a second on the same tiles is refused.

messages:
  buildings-moved: The map has changed, so some of what you built has been moved.

diagnostics:
  moved: "A warning in a load: a building could not stay where it stood, or has gone back there."
  missing-building: An archetype of the kind `building` with no document.
  not-a-building: The key `building` in an archetype of another kind.
  overlap: A scene's building that its `at` puts on another. One that `check` cannot see, as in a Tiled map, gets a warning when it is made.
  out-of-bounds: As `overlap`, for a building that lies off its map.
  no-room: "A warning: an edit of `footprint` or `blocksMovement` reaches buildings that stand, but this one has no room and keeps its shape."
