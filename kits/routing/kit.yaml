id: routing
version: 1.1.0
summary: Pathfinding on the grid. Walkers follow the shortest path over time, within and between scenes.
library: routing
abi: "1.0"
requires: {game.engine: "^1.0", grid: "^1.0", movement: "^1.1"}

config:
  keys:
    speed: {type: number, exclusiveMinimum: 0, maximum: 1000, default: 5, description: "The default walking speed, in tiles per second."}
    patience: {type: number, minimum: 0, maximum: 1000000, default: 5, description: How many seconds a blocked walker waits before giving up.}
    nearRadius: {type: integer, minimum: 1, maximum: 64, default: 3, description: How many steps from a goal count as near it.}
    searchLimit: {type: integer, minimum: 1, maximum: 16777216, default: 16777216, description: The most tiles that one search visits. The default covers the largest possible map.}
    searchPerTick: {type: integer, minimum: 1, maximum: 16777216, default: 100000, description: A walk's search that visits more tiles than this is spread over several ticks.}

content:
  passages:
    summary: The connections between scenes. Maps each passage's name to its two ends, each written SCENE/NAME.
    file: passages
    schema:
      type: object
      additionalProperties: {type: array, items: {type: string}, minItems: 2, maxItems: 2}
mistakes: [bad-tile]
moddable: [passages, config, pace, walk_to, stop_walking, before-walk]

components:
  pace:
    summary: Overrides the default walking speed for one entity.
    fields: {speed: {type: f64, default: 5, minimum: 0, maximum: 1000, summary: The speed in tiles per second. At 0 the entity stands still.}}
  route:
    summary: A walk in progress.
    fields:
      scene: {type: name, refersTo: scene, summary: The scene that contains the goal.}
      x: i32
      y: i32
      place: text
      near: bool
      speed: {type: f64, summary: "The speed of this walk, or 0 to use the walker's usual speed."}
      through: {type: entity, summary: The scene that the walker is crossing.}
      passage: {type: name, summary: The passage that the walker is heading for.}
      steps: {type: list, fields: {x: i32, y: i32}, summary: "The tiles of the path in reverse order, from the last step back to the starting tile."}
      left: {type: i32, summary: The number of steps remaining.}
      progress: {type: f64, summary: The progress towards the next step.}
      waited: {type: f64, summary: The seconds since the walker last got closer to the goal.}
      closest: {type: i32, summary: The lowest number of remaining steps so far.}
  route-search:
    summary: A path search that takes several ticks. The entity's `route` waits for the result.
    fields:
      since: {type: i64, summary: The tick at which the walker began to wait. Searches run in this order.}
      passage: {type: name, summary: The passage being searched for. This field and the following ones are set when the search's turn comes.}
      fromX: i32
      fromY: i32
      toX: i32
      toY: i32
      width: i32
      height: i32
      slack: i32
      diagonal: bool
      mapWidth: i32
      mapHeight: i32
      survey: {type: list, items: u32, summary: "A snapshot of what was on each tile when the search began, at two bits per tile."}
      throughWalkers: {type: bool, summary: True if no path was found around other walkers.}
      visited: {type: i64, summary: The number of tiles that the search has visited.}

listens: [teleported]
events:
  walk-start:
    summary: A walker has started a walk.
    fields: &walk {entity: entity, to: &tile {type: list, items: i32}, scene: &scene_name {type: name, mentions: scene}, place: text}
  walk-arrive: {summary: "A walker has reached its goal or, with `near`, a tile close to the goal.", fields: *walk}
  walk-stop: {summary: "A walk has been stopped, or replaced by another walk.", fields: *walk}
  walk-fail:
    summary: A walker has given up. `code` says why.
    fields: {entity: entity, to: *tile, scene: *scene_name, place: text, code: {type: name, enum: [blocked, no-path, displaced]}}
    narrate: "{entity} gives up walking: {code}"
hooks:
  before-walk:
    summary: Runs before a walk starts. Can set the walk's `speed`, or cancel the walk.
    fields: {entity: entity, to: *tile, scene: *scene_name, place: text, speed: {type: f64, mutable: true}}

verbs:
  walk_to:
    summary: Starts a walk to a tile or a named place, in this scene or another.
    player: true
    primary: place
    args:
      tile: &goal {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}, optional: true}
      place: &place {type: text, mentions: place, optional: true, summary: "The name of an entry, a zone or an entity. Write SCENE/NAME for another scene."}
      target: &target {type: entity, optional: true, summary: "The walker. The default is `self` if it is a walker, otherwise the actor."}
      near: &near {type: bool, optional: true, summary: "If true, the walker stops near a goal that it cannot stand on. The default is true for a `place`."}
      scene: {type: name, mentions: scene, optional: true, summary: The scene that contains `tile`. The default is the walker's scene.}
      speed: {type: f64, optional: true, minimum: 0, maximum: 1000, summary: "The speed of this walk, in tiles per second."}
    refusals:
      <<: &search_refusals
        bad-tile: The call needs either a `tile`, written [x, y], or a `place`.
        nowhere: The walker is not in a scene.
        no-such-place: The place or its scene does not exist.
        no-map: The scene has no map.
        out-of-bounds: The tile is outside the map.
        no-path: No path leads to the goal.
        search-limit: The search reached `searchLimit` without finding a path.
        other-scene: The goal is in another scene, and this walker or query cannot change scenes.
      immovable: The target is of a kind that cannot walk.
      not-yours: A player gave another entity as the target, or gave a `place`, a `scene` or a `speed`.
      paused: The player's scene is not running.
      cancelled: A hook cancelled the action.
  stop_walking:
    summary: Stops the target's walk, if it has one.
    player: true
    primary: target
    args: {target: *target}
    refusals: {not-yours: A player gave another entity as the target.}
  is_walking: {kind: condition, summary: True if the target has a walk in progress., primary: target, args: {target: *target}}
  find_path:
    kind: query
    summary: Returns the tiles of a path within one scene, each as [x, y]. The starting tile is not included.
    primary: tile
    args: {tile: *goal, place: *place, target: *target, near: *near, from: {type: list, items: i32, optional: true}}
    result: value
    refusals: *search_refusals

systems:
  walk: {phase: physics, summary: Moves each walker along its path.}

diagnostics:
  bad-passage: A passage's end is not written `SCENE/NAME`, or both ends are in the same scene.
  unknown-scene: A passage's end is in a scene that does not exist.
  unknown-place: "Warning when a world starts or loads: a passage's end names a place that its scene does not have."
