id: motion
version: 1.1.0
summary: Bodies that walk, fall, slide and bounce, and never pass through a wall.
library: motion
abi: "1.0"
requires: {game.engine: "^1.1"}
optional: {grid: "^1.1"}

config:
  keys:
    contactSpeed:
      description: The least closing speed that raises `contact`, so that leaning on a wall is quiet.
      type: number
      minimum: 0
      default: 0.5
    tileWalls:
      description: Whether a map's unwalkable tiles and collision shapes stop bodies.
      type: boolean
      default: true
    gravity:
      description: How fast bodies accelerate downwards, in units a second squared.
      type: number
      minimum: -1000000
      maximum: 1000000
      default: 0
    maxFallSpeed:
      description: Gravity makes no body fall faster than this.
      type: number
      minimum: 0
      maximum: 1000000000
      default: 40
    maxSlope:
      description: The steepest slope that a body can stand on, in degrees.
      type: number
      minimum: 0
      maximum: 80
      default: 50
moddable:
  [config, body, collider, fence, set_velocity, apply_impulse, steer, drop_through, contact, landed, left-ground,
   sensor-enter, sensor-leave]

names:
  collision-layer: {summary: A collision layer is the `layer` of some collider., builtIn: [tiles, water]}
mistakes: [no-body, no-speed]

components:
  body:
    summary: Moves its transform on every tick.
    requires: [transform]
    fields:
      vx: &speed {type: f64, minimum: -1000000000, maximum: 1000000000, summary: In units a second.}
      vy: *speed
      spin: {<<: *speed, summary: "In degrees a second, clockwise."}
      mass: {type: f64, default: 1, minimum: 0.000001, maximum: 1000000000}
      drag: {type: f64, minimum: 0, summary: "How fast it slows, as a share of its speed and spin in a second."}
      previousX: {type: f64, summary: "With the next two, its pose before the last tick."}
      previousY: f64
      previousYaw: f64
      gravityScale: {type: f64, default: 1, minimum: -1000, maximum: 1000, summary: Multiplies the config's gravity.}
      kinematic: {type: bool, summary: "Only its velocity moves it. It pushes and carries other bodies, as a lift does."}
      acceleration:
        {type: f64, default: 60, minimum: 0, maximum: 1000000000, summary: "How fast `steer` changes its velocity, in units a second squared."}
      steering: {type: bool, summary: "Whether it accelerates towards the velocity `steerX`, `steerY`."}
      steerX: *speed
      steerY: *speed
      holdFacing: {type: bool, summary: Keeps an upright body's yaw as it is.}
      grounded: {type: bool, summary: Whether it stood on something when the last tick ended.}
      ground: {type: entity, summary: "The entity that it stands on. It is empty on a tile."}
      groundKind: {type: name, mentions: tile-kind, summary: The kind of tile that it stands on.}
      airTime: {type: f64, summary: The seconds since it last stood on something.}
      dropping: {type: bool, summary: Set by `drop_through` until the next tick.}
  collider:
    summary: A shape about its transform, which turns with it. With no body it is a wall.
    requires: [transform]
    fields:
      shape: {type: name, enum: [circle, box, segment], default: circle}
      radius: {type: f64, minimum: 0, maximum: 1000000, summary: "A circle's. It rounds a box or a segment, and adds to its size."}
      width: {type: f64, minimum: 0, maximum: 1000000, summary: "Of a box or a segment, along its heading."}
      height: {type: f64, minimum: 0, maximum: 1000000, summary: Of a box.}
      bounce: {type: f64, minimum: 0, maximum: 1, summary: The share of the closing speed that comes back.}
      friction: {type: f64, minimum: 0, maximum: 100, summary: "The sliding speed that is lost, for each unit of a blow."}
      layer: {type: name, defines: collision-layer}
      ignores: {type: list, items: {type: name, mentions: collision-layer}, summary: The layers that it neither hits nor notices.}
      sensor: {type: bool, summary: "It notices bodies, and stops nothing."}
      inside: {type: list, items: entity, summary: The bodies in a sensor.}
      oneWay: {type: bool, summary: "It only stops what comes down on its top. For a wall or a kinematic body."}
      upright: {type: bool, summary: "Its shape and sprite do not rotate, and the sprite keeps its own size. A body faces the way that it goes."}
    shows:
      turns: {value: true}
      upright: {if: upright, then: {value: true}}
      shape: shape
      radius: radius
      length: width
      breadth: height
  fence:
    summary: Gives its collider the shape of a chain of segments.
    requires: [collider]
    excludes: [body]
    fields:
      points: {type: list, fields: {x: f64, y: f64}, summary: From its transform.}
      closed: {type: bool, summary: Whether the last point joins the first.}
    shows: {points: points, closed: closed}

listens: [body-added, teleported]
events:
  contact:
    summary: A body has hit a wall or another body.
    mirror: {swap: [entity, other], negate: [normalX, normalY]}
    fields:
      entity: entity
      other: {type: entity, summary: It is empty for a tile.}
      x: f64
      y: f64
      normalX: {type: f64, summary: "With `normalY`, the way from the other to the body."}
      normalY: f64
      speed: {type: f64, summary: How fast they were closing.}
      isTile: {type: bool, summary: "Whether it hit a tile, which the next three describe."}
      tileKind: {type: name, mentions: tile-kind}
      tileX: i32
      tileY: i32
  landed:
    summary: A body has come down on something that it can stand on.
    fields:
      entity: entity
      ground: {type: entity, summary: It is empty for a tile.}
      groundKind: {type: name, mentions: tile-kind, summary: The tile's kind.}
      speed: {type: f64, summary: How fast it hit the ground.}
  left-ground: {summary: A body has jumped or begun to fall., fields: {entity: entity}}
  sensor-enter: {summary: A body has come into a sensor., fields: &sensed {sensor: entity, actor: entity}}
  sensor-leave: {summary: A body has gone out of a sensor., fields: *sensed}

verbs:
  set_velocity:
    summary: Sets what is given of a body's velocity and spin.
    args:
      x: &optional_speed {<<: *speed, optional: true}
      y: *optional_speed
      spin: {<<: *optional_speed, summary: "In degrees a second, clockwise."}
      target: &self {type: entity, default: self}
    refusals: &body_refusals {no-body: It has no `body`.}
  apply_impulse:
    summary: Adds this, divided by its mass, to a body's velocity.
    args:
      x: &impulse {type: f64, default: 0, minimum: -1000000000, maximum: 1000000000}
      y: *impulse
      target: *self
    refusals: *body_refusals
  steer:
    summary: Makes a body accelerate towards a velocity, until it is steered again. Under gravity only x counts.
    args:
      x: {<<: *impulse, summary: "With `y`, the velocity, or with `speed` the direction."}
      y: *impulse
      speed:
        {type: f64, optional: true, minimum: 0, maximum: 1000000000, summary: "Multiplies the direction, which is first shortened to a length of at most 1."}
      toward: {type: entity, optional: true, summary: "Heads for where this entity is now, in place of `x` and `y`. It needs a `speed`."}
      target: *self
    refusals:
      <<: *body_refusals
      nowhere: What it should head for has no position.
      no-speed: "`toward` was given without `speed`."
  drop_through:
    summary: Lets a body fall through the one-way ground that it stands on. On other ground it does nothing.
    primary: target
    args: {target: *self}
    refusals: *body_refusals
  is_grounded:
    kind: condition
    summary: Whether a body stands on something.
    primary: target
    args:
      target: *self
      grace: {type: f64, default: 0, minimum: 0, summary: "It also holds for this many seconds after the body leaves the ground, unless the body is rising."}
  get_pose:
    kind: query
    summary: Where a body was during the last tick, from its start at an `alpha` of 0 to its end at 1.
    primary: target
    args: {target: *self, alpha: {type: f64, default: 1, minimum: 0, maximum: 1}}
    result: {fields: {x: f64, y: f64, yaw: f64}}
    refusals: *body_refusals
  in_sensor:
    kind: condition
    summary: Whether a body was in a sensor when the last tick ended.
    primary: sensor
    args: {sensor: entity, target: {type: entity, default: actor}}
  cast_ray:
    kind: query
    summary: The first thing that lies straight ahead of an entity and that it would hit. For a tile or nothing, `entity` is empty.
    primary: target
    args:
      target: *self
      turn: {type: f64, default: 0, minimum: -360, maximum: 360, summary: Degrees clockwise from its heading.}
      reach: {type: f64, default: 100, minimum: 0, maximum: 1000000}
    result:
      fields:
        entity: entity
        distance: f64
        x: f64
        y: f64
        normalX: f64
        normalY: f64
        isTile: {type: bool, summary: "Whether it hit a tile, which the next three describe."}
        tileKind: {type: name, mentions: tile-kind}
        tileX: i32
        tileY: i32
    refusals: {nowhere: It does not stand in a scene.}

systems:
  move_bodies: {phase: physics, summary: "Moves, collides and senses, in each running scene."}

diagnostics:
  no-size: "A warning: a collider has no size, or has one that its shape does not use."
