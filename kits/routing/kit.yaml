id: routing
version: 1.1.0
summary: Shortest paths over the grid, walked over time.
library: routing
abi: "1.0"
requires: {game.engine: "^1.0", grid: "^1.0", movement: "^1.1"}

config:
  keys:
    speed: {type: number, exclusiveMinimum: 0, maximum: 1000, default: 5, description: Tiles in a second.}
    patience: {type: number, minimum: 0, maximum: 1000000, default: 5, description: Seconds to wait before giving up.}
    nearRadius: {type: integer, minimum: 1, maximum: 64, default: 3, description: How many steps from a goal count as near.}
    searchLimit: {type: integer, minimum: 1, maximum: 16777216, default: 16777216, description: The most tiles that one search visits. By default that is all of the largest map.}
    searchPerTick: {type: integer, minimum: 1, maximum: 16777216, default: 100000, description: A walk's search that visits more tiles than this is spread over ticks.}

content:
  passages:
    summary: "The ways between scenes: by name, two places, each SCENE/NAME."
    file: passages
    schema:
      type: object
      additionalProperties: {type: array, items: {type: string}, minItems: 2, maxItems: 2}
mistakes: [bad-tile]
moddable: [passages, config, pace, walk_to, stop_walking, before-walk]

components:
  pace:
    summary: Its own speed.
    fields: {speed: {type: f64, default: 5, minimum: 0, maximum: 1000, summary: Tiles in a second. At 0 it stands still.}}
  route:
    summary: A walk under way.
    fields:
      scene: {type: name, refersTo: scene, summary: Where the goal is.}
      x: i32
      y: i32
      place: text
      near: bool
      speed: {type: f64, summary: "This walk's own, or 0."}
      through: {type: entity, summary: The scene that it is crossing.}
      passage: {type: name, summary: The way out that it is making for.}
      steps: {type: list, fields: {x: i32, y: i32}, summary: "The last comes first, and they end with where it began."}
      left: {type: i32, summary: How many of them are to come.}
      progress: {type: f64, summary: "How much of the next step it has earned."}
      waited: {type: f64, summary: Seconds since it last came nearer.}
      closest: {type: i32, summary: The fewest steps that have been left.}
  route-search:
    summary: Its `route` is waiting for a search that takes several ticks.
    fields:
      since: {type: i64, summary: The tick at which it began to wait. Searches take their turns in this order.}
      passage: {type: name, summary: "With the fields that follow, what is sought. They are set when its turn comes."}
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
      survey: {type: list, items: u32, summary: "What was on each tile then, in two bits."}
      throughWalkers: {type: bool, summary: There was no way round other walkers.}
      visited: {type: i64, summary: How many tiles it has visited.}

listens: [teleported]
events:
  walk-start:
    summary: A walker has set out.
    fields: &walk {entity: entity, to: &tile {type: list, items: i32}, scene: &scene_name {type: name, mentions: scene}, place: text}
  walk-arrive: {summary: A walker is at its goal or near it., fields: *walk}
  walk-stop: {summary: "A walk has been called off, or replaced by another.", fields: *walk}
  walk-fail:
    summary: A walker has given up.
    fields: {entity: entity, to: *tile, scene: *scene_name, place: text, code: {type: name, enum: [blocked, no-path, displaced]}}
    narrate: "{entity} gives up walking: {code}"
hooks:
  before-walk:
    summary: Can keep a walker from setting out, or set the speed of this walk.
    fields: {entity: entity, to: *tile, scene: *scene_name, place: text, speed: {type: f64, mutable: true}}

verbs:
  walk_to:
    summary: Sets out for a tile or a place, in this scene or another.
    player: true
    primary: place
    args:
      tile: &goal {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}, optional: true}
      place: &place {type: text, mentions: place, optional: true, summary: "An entry, a zone or an entity, or SCENE/NAME."}
      target: &target {type: entity, optional: true, summary: "By default self, if that is a walker, or else the actor."}
      near: &near {type: bool, optional: true, summary: "Whether to stop beside a goal that is taken. By default, for a place."}
      scene: {type: name, mentions: scene, optional: true, summary: The tile's. By default the walker's own.}
      speed: {type: f64, optional: true, minimum: 0, maximum: 1000, summary: Tiles in a second.}
    refusals:
      <<: &search_refusals
        bad-tile: "It needs either `tile`, as [x, y], or `place`."
        nowhere: It does not stand in a scene.
        no-such-place: The place or its scene is not there.
        no-map: The scene has no map.
        out-of-bounds: The tile is off the map.
        no-path: Nothing leads there.
        search-limit: The search met its limit.
        other-scene: It cannot go to another scene.
      immovable: It is of a kind that does not walk.
      not-yours: "A player named someone else, a place or a speed."
      paused: A player's scene is not running.
      cancelled: A hook said no.
  stop_walking:
    summary: Ends a walk, if there is one.
    player: true
    primary: target
    args: {target: *target}
    refusals: {not-yours: A player named someone else.}
  is_walking: {kind: condition, summary: Whether it is on its way., primary: target, args: {target: *target}}
  find_path:
    kind: query
    summary: "The tiles that a walk within one scene would take, each [x, y], without the first."
    primary: tile
    args: {tile: *goal, place: *place, target: *target, near: *near, from: {type: list, items: i32, optional: true}}
    result: value
    refusals: *search_refusals

systems:
  walk: {phase: physics, summary: Takes each walker's next steps.}

diagnostics:
  bad-passage: An end that is not `SCENE/NAME`, or two ends in one scene.
  unknown-scene: An end in a scene that the game lacks.
  unknown-place: "A warning, as a world starts or loads: an end that its scene lacks."
