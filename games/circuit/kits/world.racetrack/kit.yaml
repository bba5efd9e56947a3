id: world.racetrack
version: 1.0.0
summary: Tracks, laps, driving and rivals.
library: world_racetrack
abi: "1.0"
requires: {game.engine: "^1.0", input: "^1.0", motion: "^1.0"}
provides: {view.tiles: 1}

config:
  keys:
    countdown: {type: integer, minimum: 0, maximum: 60, default: 3, description: The seconds before a race starts.}
    vergeSpeed: {type: number, exclusiveMinimum: 0, maximum: 1, default: 0.5, description: The share of its top speed that a car has off the road.}
    boostSpeed: {type: number, minimum: 1, maximum: 10, default: 1.35, description: And while it is boosted.}

content:
  track:
    summary: A closed road between barriers.
    folder: tracks
    schema:
      required: [size, points, parts]
      keys:
        laps: {type: integer, minimum: 0, maximum: 1000, default: 3, description: "With 0 there is no countdown, and no end."}
        size: {description: "Of the land, as [width, height].", type: array, items: {type: integer, minimum: 1, maximum: 1000}, minItems: 2, maxItems: 2}
        ground: {type: string, refersTo: asset, description: "An image that covers the land, at 64 pixels to a tile."}
        points:
          description: "The road bends towards each in turn, and starts by the first."
          type: array
          minItems: 3
          maxItems: 1000
          items: {type: array, items: {type: number, minimum: 0, maximum: 1000}, minItems: 2, maxItems: 2}
        width: {type: number, minimum: 2, maximum: 100, default: 7}
        verge: {type: number, minimum: 0, maximum: 100, default: 2, description: From the road's edge to the barrier.}
        parts:
          description: The archetypes that it is made of.
          required: [verge, road, start, barrier]
          keys: {verge: &part {type: string, refersTo: archetype}, road: *part, start: *part, barrier: *part}
        scenery:
          description: What to scatter over the land.
          type: array
          items:
            required: [archetype, count]
            keys: {archetype: *part, count: {type: integer, minimum: 0, maximum: 1000}}
moddable: [config, track, car, rival, boost]

components:
  race:
    summary: On the instance `race`, which each scene with a track is given.
    fields:
      track: {type: name, refersTo: track}
      laps: {type: i32, minimum: 0, path: laps}
      clock: {type: f64, path: clock, summary: "Seconds since the start, and negative before it."}
  ribbon:
    summary: A strip that is only to be seen.
    fields: {points: {type: list, fields: {x: f64, y: f64}}, closed: bool, radius: f64}
    shows: {points: points, closed: closed, radius: radius}
  car:
    summary: How it drives. Unless it is a `rival`, it follows its own input.
    requires: [body, racer]
    fields:
      driver: name
      engine: {type: name, summary: The sound that it makes.}
      topSpeed: {type: f64, default: 22, minimum: 1, maximum: 1000}
      power: {type: f64, default: 14, minimum: 0, maximum: 1000, summary: Its acceleration from rest.}
      brakes: {type: f64, default: 24, minimum: 1, maximum: 1000}
      agility: {type: f64, default: 230, minimum: 1, maximum: 1000, summary: "The degrees that it turns in a second, less for speed."}
      grip: {type: f64, default: 8, minimum: 0, maximum: 1000, summary: How fast a slide dies away.}
      wheel: {type: f64, minimum: -1, maximum: 1, summary: Where the steering has got to.}
      boost: {type: f64, minimum: 0, summary: The seconds that are left.}
      revs: {type: f64, default: 0.6}
      mood: {type: name, enum: [cruising, braking, boosting, dusty], default: cruising}
    shows: {clip: mood, hum: engine, pitch: revs}
  racer:
    summary: How its race is going.
    fields:
      distance: {type: f64, summary: "Along the road from the start, over all laps."}
      offset: {type: f64, summary: To the right of the road's middle.}
      lapsDone: i32
      lapStart: {type: f64, summary: "By the race's clock. When it has finished, that is its time."}
      bestLap: f64
      finished: bool
  rival:
    summary: The computer drives it.
    requires: [car]
    fields:
      skill: {type: f64, default: 0.85, minimum: 0.1, maximum: 1, summary: The share of the car's pace that it uses.}
      lane: {type: f64, minimum: -1, maximum: 1, summary: "Where it likes to be, from the left edge to the right."}
      stuck: {type: f64, summary: "The seconds that it has stood, or if negative, that it will yet reverse."}

events:
  countdown: {summary: So many seconds are left. At 0 the race starts., fields: {seconds: i32}}
  lap-done:
    summary: A car has gone round once more.
    fields: {actor: entity, lap: i32, left: i32, seconds: f64}
    narrate: "{actor} ends lap {lap}"
  race-finished:
    summary: A car has done its last lap.
    fields: {actor: entity, place: i32, seconds: f64}
    narrate: "{actor} finishes in place {place}"

verbs:
  boost:
    summary: Makes a car faster for a time.
    primary: seconds
    args: {seconds: {type: f64, default: 1, minimum: 0, maximum: 60}, target: &actor {type: entity, default: actor}}
    refusals: {not-a-car: It is not a car.}
  get_standings:
    kind: query
    player: true
    summary: The cars of the race that is being played, the leader first.
    result:
      type: list
      fields: &standing
        id: entity
        driver: name
        archetype: name
        place: i32
        cars: i32
        lap: i32
        laps: i32
        finished: bool
        wrongWay: bool
        speed: f64
        time: {type: text, summary: "As 1:02.35."}
        bestLap: text
  get_standing:
    kind: query
    player: true
    summary: One row of `get_standings`.
    primary: target
    args: {target: *actor}
    result: {fields: *standing}
    refusals: {not-racing: It is not in the race.}
  get_track:
    kind: query
    player: true
    summary: The middle of the road from the start, at even steps. A positive `bend` is to the right, and one over its radius.
    primary: track
    args: {track: {type: name, refersTo: track}}
    result: {fields: {length: f64, width: f64, points: {type: list, fields: {x: f64, y: f64, yaw: f64, bend: f64}}}}
  get_land:
    kind: query
    summary: The land of a scene's track, as a view takes a map.
    primary: scene
    args: {scene: {type: name, refersTo: scene}}
    result: value

shows:
  tiles: {query: get_land, each: scene, on: [data-change]}

systems:
  drive: {phase: pre-physics, summary: Turns each driver's controls into velocity and spin.}
  keep_time: {phase: post-physics, summary: Runs the clock and counts laps.}

diagnostics:
  no-room: The road bends too tightly, or runs into itself.
