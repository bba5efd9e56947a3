id: placement
version: 1.1.0
summary: Places, moves and removes buildings on the grid, without overlaps.
library: placement
abi: "1.1"
requires: {game.engine: "^1.1", grid: "^1.1"}
optional: {movement: "^1.0"}

config:
  keys:
    reach:
      description: How many tiles away a player may place, move or remove a building.
      type: integer
      minimum: 0
      maximum: 1000000
      default: 8
    keepConnected:
      description: If true, a player cannot put a building where it would cut them off from any tile that they can now walk to.
      type: boolean
      default: false

content:
  building:
    summary: A type of building, which occupies a rectangle of tiles.
    folder: buildings
    schema:
      keys:
        title: {type: string}
        footprint:
          description: The size in tiles, as [width, height] or {width, height}. The default is one tile.
          type: [array, object]
          items: &side {type: integer, minimum: 1, maximum: 256}
          minItems: 2
          maxItems: 2
          keys: {width: *side, height: *side, w: *side, h: *side}
        spriteRef: {type: string, description: The id of the sprite to draw. The sprite is scaled to the footprint's width.}
        buildable: {type: boolean, default: true, description: Whether a player may place the building.}
        blocksMovement: {type: boolean, default: true, description: Whether the building is solid.}
        tags: {type: array, items: {type: string, format: name}}
        data: {type: object, description: "Any data of your own for rules and panels, such as a cost."}
extends:
  game.engine.archetype:
    building: {type: string, refersTo: building, description: The building type of an archetype of the kind `building`. The default is the archetype's id.}
mistakes: [bad-tile]
moddable:
  [config, building, place_building, move_building, remove_building, before-place, before-move-building,
   before-remove-building]

components:
  building:
    requires: [instance, size]
    summary: Makes an instance a building. Its transform is the top left corner, and its `size` is the footprint.
    fields:
      id: {type: name, refersTo: building, parkIfMissing: true}
      builder: {type: entity, summary: The entity that placed the building. No other player may move or remove it.}
      scene: {type: name, refersTo: scene, summary: "The scene where this kit last put the building. `x`, `y`, `width` and `height` record the site."}
      x: i32
      y: i32
      width: i32
      height: i32
      shape: {type: i64, summary: "A hash of the shape that the building's document last specified, so that edits apply to old saves."}
    shows: {sprite: id.spriteRef, tint: id}
  displaced:
    summary: The original tile of a building that was moved because its map changed. The building returns there when it can.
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
      from: {type: list, items: i32, summary: The previous tile of a building that was moved.}
      width: i32
      height: i32
      actor: {type: entity, summary: Who made the change. Empty if a scene's content or one of the engine's verbs made it.}
      byPlayer: bool
    narrate: "a {building} is {change}"

hooks:
  before-place:
    summary: Runs before a building is placed, and can cancel. `can_place` and `spawn` also run this hook.
    fields:
      building: {type: name, refersTo: building}
      scene: *scene_name
      tile: *tile
      width: i32
      height: i32
      actor: entity
      byPlayer: bool
  before-move-building:
    summary: Runs before a building moves to `tile`, and can cancel. `teleport` also runs this hook.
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
    summary: Runs before a building is removed. Can cancel the removal.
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
    summary: Places a building with its top left corner on a tile. Returns the new entity.
    player: true
    primary: building
    args:
      building: &building {type: name, refersTo: building}
      tile: *tile
      scene: &scene {type: name, mentions: scene, optional: true, summary: The scene. The default is the actor's scene.}
      id: {type: name, optional: true, summary: A name for the new entity. A player cannot set this.}
    result: entity
    refusals:
      <<: &site_refusals
        bad-tile: A tile is not written as [x, y].
        no-such-scene: The scene does not exist.
        no-map: The scene has no map.
        out-of-bounds: Part of the building would be outside the map.
        bad-terrain: A tile's terrain is not buildable.
        overlap: Another building is in the way.
        occupied: A walker or a solid entity is in the way.
        blocks-way: The building would cut the player off from part of the map.
        out-of-reach: The site is too far from the player, or the player's scene is not running.
        cancelled: A hook cancelled the action.
      not-buildable: "The building has `buildable: false`, so only rules may place it."
      name-taken: The scene already has an entity with this name.
      not-allowed: A player gave an `id`, or the `id` cannot be used in a path.
  can_place:
    kind: condition
    summary: True if `place_building` would succeed.
    player: true
    primary: building
    args: &site {building: *building, tile: *tile, scene: *scene}
  why_not_place:
    kind: query
    summary: Returns the refusal that `place_building` would give. The code is empty if it would succeed.
    player: true
    primary: building
    args: *site
    result: {fields: {code: name, message: text}}
  move_building:
    summary: Moves a building within its scene, so that its top left corner is on `tile`.
    player: true
    args:
      tile: *tile
      target: &target {type: entity, optional: true, summary: "The building to move. The default is the building at `from`, or else `self`."}
      from: {type: list, items: i32, optional: true}
      scene: *scene
    refusals:
      <<: *site_refusals
      no-building: The target is not a building, or no building is on the tile.
      not-yours: The player did not place this building.
  remove_building:
    summary: Removes a building.
    player: true
    primary: target
    args:
      target: {type: entity, optional: true, summary: "The building to remove. The default is the building at `tile`, or else `self`."}
      tile: {type: list, items: i32, expects: *pair, optional: true}
      scene: *scene
    refusals:
      bad-tile: A tile is not written as [x, y].
      no-such-scene: The scene does not exist.
      no-building: The target is not a building, or no building is on the tile.
      not-yours: The player did not place this building.
      out-of-reach: The site is too far from the player, or the player's scene is not running.
      cancelled: A hook cancelled the action.
  what_is_here:
    kind: query
    summary: Returns the building that covers a tile, if any, and every instance on the tile.
    player: true
    primary: tile
    args: {tile: *tile, scene: *scene}
    result: {fields: {building: name, entity: entity, tile: *tile, width: i32, height: i32, occupants: {type: list, items: entity}}}
    refusals: {bad-tile: "A tile is not written as [x, y].", no-such-scene: The scene does not exist., out-of-reach: A player asked about a scene that they are not in.}
  count_buildings:
    kind: query
    summary: Returns the number of buildings, optionally of one type or in one scene.
    primary: building
    args: {building: {type: name, refersTo: building, optional: true}, scene: {type: name, mentions: scene, optional: true}}
    result: i32
  get_building_data:
    kind: query
    summary: Returns one key of a building type's `data`, such as its cost, or null if the key is missing.
    args: {building: *building, key: text}
    result: value
  get_buildings:
    kind: query
    summary: Returns every building type, sorted by id, for a build menu.
    player: true
    result:
      type: list
      fields: {id: name, title: text, width: i32, height: i32, buildable: bool, blocksMovement: bool, data: value}

services:
  buildings:
    functions:
      make: {summary: The factory that the engine calls for instances of the kind `building`., callback: true, args: {entity: entity, archetype: name}}

prompts:
  add_building:
    summary: Add a building that a player can place, and place one.
    args:
      name: {summary: The building to add.}
      purpose: {summary: What the building does and costs., default: It is free and only stands there.}
    text: |
      Add the building "${name}". ${purpose}

      1. Read the game's other buildings, and how it charges for them.
      2. Create the `building`, with a `title` and a `footprint`. It needs an archetype only for fields or rules.
      3. For a price, add a hook on `before-place` that cancels, and a rule on `placement-change` that charges.
      4. Find room with `show_map`, call `place_building`, and see that a second on the same tiles is refused.

messages:
  buildings-moved: The map has changed, so some of what you built has been moved.

diagnostics:
  moved: "Warning on loading: a building was moved because its site is no longer usable, or was moved back."
  missing-building: An archetype of the kind `building` has no building document.
  not-a-building: An archetype has the key `building`, but its kind is not `building`.
  overlap: A scene places one building on top of another. If `check` cannot see the position, as in a Tiled map, this is a warning when the building is created.
  out-of-bounds: A scene places a building outside its map. If `check` cannot see the position, this is a warning when the building is created.
  no-room: "Warning: `footprint` or `blocksMovement` was edited, but an existing building has no room for the change and keeps its old shape."
