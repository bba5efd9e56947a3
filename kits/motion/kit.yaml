id: motion
version: 1.1.0
summary: Real-time 2D physics, with bodies that walk, fall, slide and bounce, and never pass through a wall.
library: motion
abi: "1.0"
requires: {game.engine: "^1.1"}
optional: {grid: "^1.1"}

config:
  keys:
    contactSpeed:
      description: The lowest impact speed that emits `contact`. It keeps a body that leans on a wall from emitting events.
      type: number
      minimum: 0
      default: 0.5
    tileWalls:
      description: Whether a map's unwalkable tiles and collision shapes stop bodies.
      type: boolean
      default: true
    gravity:
      description: The downward acceleration of bodies, in units per second squared.
      type: number
      minimum: -1000000
      maximum: 1000000
      default: 0
    maxFallSpeed:
      description: The highest speed that gravity gives a falling body.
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
  collision-layer: {summary: A collision layer exists once a collider has it as its `layer`., builtIn: [tiles, water]}
mistakes: [no-body, no-speed]

components:
  body:
    summary: Moves the entity's transform by its velocity on every tick.
    requires: [transform]
    fields:
      vx: &speed {type: f64, minimum: -1000000000, maximum: 1000000000, summary: "The velocity along this axis, in units per second."}
      vy: *speed
      spin: {<<: *speed, summary: "The angular velocity, in degrees per second clockwise."}
      mass: {type: f64, default: 1, minimum: 0.000001, maximum: 1000000000}
      drag: {type: f64, minimum: 0, summary: The fraction of its speed and spin that the body loses per second.}
      previousX: {type: f64, summary: "With `previousY` and `previousYaw`, the body's pose before the last tick."}
      previousY: f64
      previousYaw: f64
      gravityScale: {type: f64, default: 1, minimum: -1000, maximum: 1000, summary: Multiplies the config's `gravity` for this body.}
      kinematic: {type: bool, summary: "Whether only its own velocity moves the body. A kinematic body pushes and carries other bodies, as a moving platform does."}
      acceleration:
        {type: f64, default: 60, minimum: 0, maximum: 1000000000, summary: "How fast `steer` changes the body's velocity, in units per second squared."}
      steering: {type: bool, summary: Whether the body accelerates towards the velocity in `steerX` and `steerY`.}
      steerX: *speed
      steerY: *speed
      holdFacing: {type: bool, summary: Whether an upright body keeps its yaw instead of facing the way it moves.}
      grounded: {type: bool, summary: Whether the body stood on something when the last tick ended.}
      ground: {type: entity, summary: The entity that the body stands on. It is empty on a tile.}
      groundKind: {type: name, mentions: tile-kind, summary: The kind of tile that the body stands on.}
      airTime: {type: f64, summary: The seconds since the body last stood on something.}
      dropping: {type: bool, summary: Whether `drop_through` was called. It is cleared in the next tick.}
  collider:
    summary: A collision shape that is centred on the entity's transform and rotates with it. A collider with no `body` is a wall.
    requires: [transform]
    fields:
      shape: {type: name, enum: [circle, box, segment], default: circle}
      radius: {type: f64, minimum: 0, maximum: 1000000, summary: "The radius of a circle. On a box or a segment, it rounds the shape and adds to its size."}
      width: {type: f64, minimum: 0, maximum: 1000000, summary: The length of a box or a segment along the entity's heading.}
      height: {type: f64, minimum: 0, maximum: 1000000, summary: The height of a box.}
      bounce: {type: f64, minimum: 0, maximum: 1, summary: The fraction of the impact speed that is kept in a bounce.}
      friction: {type: f64, minimum: 0, maximum: 100, summary: The sliding speed that is lost for each unit of impact speed.}
      layer: {type: name, defines: collision-layer, summary: "The collision layer, which other colliders can list in `ignores`."}
      ignores: {type: list, items: {type: name, mentions: collision-layer}, summary: The collision layers that this collider neither hits nor detects.}
      sensor: {type: bool, summary: "Whether the collider only detects bodies, and stops nothing."}
      inside: {type: list, items: entity, summary: The bodies that are inside this sensor.}
      oneWay: {type: bool, summary: Whether the collider stops only bodies that land on its top. It applies to a wall or a kinematic body.}
      upright: {type: bool, summary: "Whether the shape and the sprite stay unrotated, with the sprite at its own size. An upright body faces the way it moves."}
    shows:
      turns: {value: true}
      upright: {if: upright, then: {value: true}}
      shape: shape
      radius: radius
      length: width
      breadth: height
  fence:
    summary: Makes the entity's collider a chain of line segments.
    requires: [collider]
    excludes: [body]
    fields:
      points: {type: list, fields: {x: f64, y: f64}, summary: "The chain's points, relative to the entity's transform."}
      closed: {type: bool, summary: Whether the last point joins the first.}
    shows: {points: points, closed: closed}

listens: [body-added, teleported]
events:
  contact:
    summary: A body hit a wall or another body.
    mirror: {swap: [entity, other], negate: [normalX, normalY]}
    fields:
      entity: entity
      other: {type: entity, summary: The entity that was hit. It is empty for a tile.}
      x: f64
      y: f64
      normalX: {type: f64, summary: "With `normalY`, the direction from `other` to `entity`."}
      normalY: f64
      speed: {type: f64, summary: The speed at which the two were approaching each other.}
      isTile: {type: bool, summary: "Whether a tile was hit. `tileKind`, `tileX` and `tileY` then describe the tile."}
      tileKind: {type: name, mentions: tile-kind}
      tileX: i32
      tileY: i32
  landed:
    summary: A body landed on something that it can stand on.
    fields:
      entity: entity
      ground: {type: entity, summary: The entity that the body landed on. It is empty for a tile.}
      groundKind: {type: name, mentions: tile-kind, summary: The kind of tile that the body landed on.}
      speed: {type: f64, summary: The speed at which the body hit the ground.}
  left-ground: {summary: A body jumped or began to fall., fields: {entity: entity}}
  sensor-enter: {summary: A body entered a sensor., fields: &sensed {sensor: entity, actor: entity}}
  sensor-leave: {summary: A body left a sensor., fields: *sensed}

verbs:
  set_velocity:
    summary: Sets a body's velocity and spin. An omitted value is unchanged.
    args:
      x: &optional_speed {<<: *speed, optional: true}
      y: *optional_speed
      spin: {<<: *optional_speed, summary: "The angular velocity, in degrees per second clockwise."}
      target: &self {type: entity, default: self}
    refusals: &body_refusals {no-body: The target has no `body` component.}
  apply_impulse:
    summary: Adds an impulse, divided by the body's mass, to the body's velocity.
    args:
      x: &impulse {type: f64, default: 0, minimum: -1000000000, maximum: 1000000000}
      y: *impulse
      target: *self
    refusals: *body_refusals
  steer:
    summary: Makes a body accelerate towards a velocity until it is steered again. Under gravity, only `x` is used.
    args:
      x: {<<: *impulse, summary: "With `y`, the wanted velocity. If `speed` is given, `x` and `y` are the direction instead."}
      y: *impulse
      speed:
        {type: f64, optional: true, minimum: 0, maximum: 1000000000, summary: "Multiplies the direction, which is first shortened to a length of at most 1."}
      toward: {type: entity, optional: true, summary: "An entity whose current position the body heads for, instead of `x` and `y`. It needs `speed`."}
      target: *self
    refusals:
      <<: *body_refusals
      nowhere: The `toward` entity has no position.
      no-speed: "`toward` was given without `speed`."
  drop_through:
    summary: Lets a body fall through the one-way ground that it stands on. On other ground it is a no-op.
    primary: target
    args: {target: *self}
    refusals: *body_refusals
  is_grounded:
    kind: condition
    summary: Whether a body stands on something.
    primary: target
    args:
      target: *self
      grace: {type: f64, default: 0, minimum: 0, summary: "Coyote time. The condition still holds for this many seconds after the body leaves the ground, unless the body is rising."}
  get_pose:
    kind: query
    summary: Returns a body's pose during the last tick, from the tick's start at an `alpha` of 0 to its end at 1.
    primary: target
    args: {target: *self, alpha: {type: f64, default: 1, minimum: 0, maximum: 1}}
    result: {fields: {x: f64, y: f64, yaw: f64}}
    refusals: *body_refusals
  in_sensor:
    kind: condition
    summary: Whether a body was inside a sensor when the last tick ended.
    primary: sensor
    args: {sensor: entity, target: {type: entity, default: actor}}
  cast_ray:
    kind: query
    summary: Casts a ray ahead of an entity, and returns the first thing that the entity would hit. `entity` is empty for a tile or a miss.
    primary: target
    args:
      target: *self
      turn: {type: f64, default: 0, minimum: -360, maximum: 360, summary: "The ray's angle, in degrees clockwise from the entity's heading."}
      reach: {type: f64, default: 100, minimum: 0, maximum: 1000000, summary: The length of the ray.}
    result:
      fields:
        entity: entity
        distance: f64
        x: f64
        y: f64
        normalX: f64
        normalY: f64
        isTile: {type: bool, summary: "Whether a tile was hit. `tileKind`, `tileX` and `tileY` then describe the tile."}
        tileKind: {type: name, mentions: tile-kind}
        tileX: i32
        tileY: i32
    refusals: {nowhere: The target is not in a scene.}

systems:
  move_bodies: {phase: physics, summary: "Moves bodies, resolves collisions and updates sensors in each running scene."}

diagnostics:
  no-size: "A warning: a collider has no size, or has a size field that its shape does not use."
