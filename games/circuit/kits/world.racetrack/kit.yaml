id: world.racetrack
version: 1.0.0
summary: Race tracks, lap timing, car handling and computer-driven rivals.
library: world_racetrack
abi: "1.0"
requires: {game.engine: "^1.0", input: "^1.0", motion: "^1.0"}
provides: {view.tiles: 1}

config:
  keys:
    countdown: {type: integer, minimum: 0, maximum: 60, default: 3, description: "The length of the countdown before a race, in seconds."}
    vergeSpeed: {type: number, exclusiveMinimum: 0, maximum: 1, default: 0.5, description: The fraction of its top speed that a car can reach off the road.}
    boostSpeed: {type: number, minimum: 1, maximum: 10, default: 1.35, description: The multiplier for a car's top speed while it is boosted.}

content:
  track:
    summary: "A race track: a closed loop of road between barriers."
    folder: tracks
    schema:
      required: [size, points, parts]
      keys:
        laps: {type: integer, minimum: 0, maximum: 1000, default: 3, description: "The number of laps. With 0, the race has no countdown and never ends."}
        size: {description: "The size of the land, as [width, height].", type: array, items: {type: integer, minimum: 1, maximum: 1000}, minItems: 2, maxItems: 2}
        ground: {type: string, refersTo: asset, description: "An image that covers the land, at 64 pixels per tile."}
        points:
          description: The control points of the road, each [x, y]. The road curves towards each in turn, and the start is near the first.
          type: array
          minItems: 3
          maxItems: 1000
          items: {type: array, items: {type: number, minimum: 0, maximum: 1000}, minItems: 2, maxItems: 2}
        width: {type: number, minimum: 2, maximum: 100, default: 7, description: The width of the road.}
        verge: {type: number, minimum: 0, maximum: 100, default: 2, description: The distance from the edge of the road to the barrier.}
        parts:
          description: The archetypes that the track is built from.
          required: [verge, road, start, barrier]
          keys: {verge: &part {type: string, refersTo: archetype}, road: *part, start: *part, barrier: *part}
        scenery:
          description: Archetypes to scatter over the land, each with a count.
          type: array
          items:
            required: [archetype, count]
            keys: {archetype: *part, count: {type: integer, minimum: 0, maximum: 1000}}
moddable: [config, track, car, rival, boost]

components:
  race:
    summary: The state of a race. It is on the instance `race`, which is added to every scene that has a track.
    fields:
      track: {type: name, refersTo: track}
      laps: {type: i32, minimum: 0, path: laps}
      clock: {type: f64, path: clock, summary: The seconds since the start. Negative during the countdown.}
  ribbon:
    summary: A strip, such as the road, that is drawn but has no other effect.
    fields: {points: {type: list, fields: {x: f64, y: f64}}, closed: bool, radius: f64}
    shows: {points: points, closed: closed, radius: radius}
  car:
    summary: A car's handling. The car follows its own input unless it has the component `rival`.
    requires: [body, racer]
    fields:
      driver: name
      engine: {type: name, summary: The sound of the car's engine.}
      topSpeed: {type: f64, default: 22, minimum: 1, maximum: 1000}
      power: {type: f64, default: 14, minimum: 0, maximum: 1000, summary: The car's acceleration from rest.}
      brakes: {type: f64, default: 24, minimum: 1, maximum: 1000}
      agility: {type: f64, default: 230, minimum: 1, maximum: 1000, summary: The turn rate in degrees per second. It is reduced at speed.}
      grip: {type: f64, default: 8, minimum: 0, maximum: 1000, summary: How quickly a sideways slide dies away.}
      wheel: {type: f64, minimum: -1, maximum: 1, summary: The current position of the steering.}
      boost: {type: f64, minimum: 0, summary: The seconds of boost remaining.}
      revs: {type: f64, default: 0.6}
      mood: {type: name, enum: [cruising, braking, boosting, dusty], default: cruising}
    shows: {clip: mood, hum: engine, pitch: revs}
  racer:
    summary: A car's progress in the race.
    fields:
      distance: {type: f64, summary: "The distance along the road from the start, over all laps."}
      offset: {type: f64, summary: The distance to the right of the road's centre line.}
      lapsDone: i32
      lapStart: {type: f64, summary: "The race clock when the current lap began. After the finish, this is the car's race time."}
      bestLap: f64
      finished: bool
  rival:
    summary: Makes the computer drive a car.
    requires: [car]
    fields:
      skill: {type: f64, default: 0.85, minimum: 0.1, maximum: 1, summary: The fraction of the car's pace that the computer uses.}
      lane: {type: f64, minimum: -1, maximum: 1, summary: "The preferred position on the road, from -1 (left edge) to 1 (right edge)."}
      stuck: {type: f64, summary: "The seconds for which the car has been stuck. If negative, the seconds for which it will keep reversing."}

events:
  countdown: {summary: The countdown has reached `seconds`. The race starts at 0., fields: {seconds: i32}}
  lap-done:
    summary: A car has completed a lap.
    fields: {actor: entity, lap: i32, left: i32, seconds: f64}
    narrate: "{actor} ends lap {lap}"
  race-finished:
    summary: A car has completed its last lap.
    fields: {actor: entity, place: i32, seconds: f64}
    narrate: "{actor} finishes in place {place}"

verbs:
  boost:
    summary: Raises a car's power and top speed for a number of seconds.
    primary: seconds
    args: {seconds: {type: f64, default: 1, minimum: 0, maximum: 60}, target: &actor {type: entity, default: actor}}
    refusals: {not-a-car: The target is not a car.}
  get_standings:
    kind: query
    player: true
    summary: Returns the cars in the current race, with the leader first.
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
        time: {type: text, summary: "The race time, formatted like 1:02.35."}
        bestLap: text
  get_standing:
    kind: query
    player: true
    summary: Returns one car's row of `get_standings`.
    primary: target
    args: {target: *actor}
    result: {fields: *standing}
    refusals: {not-racing: The target is not in the race.}
  get_track:
    kind: query
    player: true
    summary: Returns evenly spaced points on the road's centre line, from the start. `bend` is 1 divided by the radius, and is positive to the right.
    primary: track
    args: {track: {type: name, refersTo: track}}
    result: {fields: {length: f64, width: f64, points: {type: list, fields: {x: f64, y: f64, yaw: f64, bend: f64}}}}
  get_land:
    kind: query
    summary: Returns the land of a scene's track, in the form of a map for viewports.
    primary: scene
    args: {scene: {type: name, refersTo: scene}}
    result: value

shows:
  tiles: {query: get_land, each: scene, on: [data-change]}

systems:
  drive: {phase: pre-physics, summary: Turns each driver's controls into velocity and spin.}
  keep_time: {phase: post-physics, summary: Runs the clock and counts laps.}

diagnostics:
  no-room: The road bends too tightly, or crosses itself.
