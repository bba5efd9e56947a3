id: effects
version: 1.0.0
summary: Tweens, flashes, floating text, particles, the camera, fades and fog of war.
library: effects
abi: "1.1"
requires: {game.engine: "^1.1"}
optional: {motion: "^1.0", presentation: "^1.0"}
provides: {view.framing: 1, view.screen: 1, view.particles: 1, view.overlay: 1}

config:
  keys: &scene_keys
    camera:
      keys:
        target: {type: string, minLength: 1, description: The instance to follow. By default the player.}
        at:
          description: A point to look at, in place of a target.
          <<: &point {type: array, items: &coordinate {type: number, minimum: -1000000000, maximum: 1000000000}, minItems: 2, maxItems: 2}
        offset: {<<: *point, description: Added to the position of whatever it follows.}
        bounds:
          description: "[x, y, width, height], outside which nothing is shown. By default the map."
          <<: &bounds {type: array, items: *coordinate, minItems: 4, maxItems: 4}
        zoom: {type: number, minimum: 0.1, maximum: 16, description: By default 1.}
        smoothing: {type: number, minimum: 0, maximum: 10, description: The seconds by which it lags. By default 0.}
    fade:
      description: How a scene is entered.
      keys:
        color: {type: string, mentions: color, description: By default the page's background.}
        duration: {type: number, minimum: 0, maximum: 10, description: "In seconds, out and in together. By default 0.5."}
    fog:
      keys:
        enabled: {type: boolean, description: By default false.}
        color: {type: string, mentions: color, description: By default black.}
        exploredOpacity: {type: number, minimum: 0, maximum: 1, description: Over what is explored but out of sight. By default 0.6.}
extends:
  scene: *scene_keys

content:
  particles:
    summary: Small specks that fly and vanish, for `burst` or an `emitter`.
    folder: particles
    schema:
      keys:
        count: {type: integer, minimum: 1, maximum: 1000, description: In a burst. By default 12.}
        rate: {type: number, exclusiveMinimum: 0, maximum: 1000, description: "From an emitter, each second. By default 12."}
        lifetime:
          description: "In seconds, or [least, most]. By default 0.5."
          <<: [&range {type: [number, array], minItems: 2, maxItems: 2}, &lifetime {minimum: 0.01, maximum: 30}]
          items: {type: number, <<: *lifetime}
        speed:
          description: "In tiles a second, or [least, most]. By default [1, 3]."
          <<: [*range, &speed {minimum: 0, maximum: 1000}]
          items: {type: number, <<: *speed}
        size:
          description: "In tiles, or [least, most]. By default 0.15, or a sprite's own."
          <<: [*range, &size {minimum: 0, maximum: 16}]
          items: {type: number, <<: *size}
        spin:
          description: "In degrees a second, or [least, most]."
          <<: [*range, &spin {minimum: -10000, maximum: 10000}]
          items: {type: number, <<: *spin}
        direction: {type: number, minimum: -360, maximum: 360, description: "In degrees, as yaw is. By default -90, which is up."}
        spread: {type: number, minimum: 0, maximum: 360, description: The width of the fan in degrees. By default 360.}
        area:
          description: "[width, height] of the box in which they begin."
          type: array
          items: {type: number, minimum: 0, maximum: 4096}
          minItems: 2
          maxItems: 2
        gravity: {type: number, minimum: -1000, maximum: 1000, description: "Downwards, in tiles a second squared."}
        drag: {type: number, minimum: 0, maximum: 100, description: The share of their speed that they lose in a second.}
        color:
          description: "A colour, or a list from which each picks one. By default white."
          type: [string, array]
          mentions: color
          items: {type: string, mentions: color}
          minItems: 1
          maxItems: 16
        endColor: {type: string, mentions: color, description: The colour that they turn to.}
        endScale: {type: number, minimum: 0, maximum: 16, description: "Their last size, as a share of their first. By default 1."}
        endOpacity: {type: number, minimum: 0, maximum: 1, description: By default 0.}
        shape: {enum: [square, circle], description: By default square.}
        sprite: {type: string, refersTo: presentation.sprite, description: In place of a shape.}
        glow: {type: boolean, description: They add their light to what is behind them.}
moddable:
  [config, particles, appearance, tweens, emitter, shapes, sight, fog-hidden, set_appearance, tween, stop_tweens, flash,
   float_text, burst, set_emitter, set_camera, reset_camera, shake, fade_out, fade_in, show_shape, hide_shape, set_fog,
   reveal, conceal]
mistakes: [nothing-to-tween, no-position, bad-value, unnamed-viewer]

state:
  fadedScene: {type: name, summary: The scene in which `fade_out` has covered the picture.}
  fadeColor: name
  fadeOpacity: f64

components:
  appearance:
    summary: Changes how an entity is drawn, and nothing else.
    fields:
      opacity: {<<: &opacity {type: f64, minimum: 0, maximum: 1}, default: 1}
      tint: {type: name, mentions: color, summary: A colour that multiplies its own.}
      scale: {<<: &scale {type: f64, minimum: -100, maximum: 100}, default: 1}
      scaleX: {<<: *scale, default: 1}
      scaleY: {<<: *scale, default: 1}
      offsetX: &tiles {type: f64, minimum: -4096, maximum: 4096, summary: In tiles.}
      offsetY: *tiles
      rotation: &degrees {type: f64, minimum: -1000000, maximum: 1000000, summary: "In degrees, clockwise."}
      flipX: bool
      flipY: bool
    shows:
      opacity: opacity
      tintColor: tint
      scale: scale
      scaleX: scaleX
      scaleY: scaleY
      offsetX: offsetX
      offsetY: offsetY
      rotation: rotation
      flipX: flipX
      flipY: flipY
  tweens:
    summary: The tweens that repeat for ever.
    fields:
      loops:
        type: list
        fields:
          property: &property {type: name, enum: [opacity, tint, scale, scaleX, scaleY, offsetX, offsetY, rotation]}
          from: &end {type: value, schema: {type: [number, string, "null"], mentions: color}, summary: By default the appearance's own.}
          to: *end
          duration: &duration {<<: &seconds {type: f64, minimum: 0, maximum: 3600, summary: In seconds.}, default: 0.3}
          delay: &delay {<<: *seconds, default: 0}
          easing: &easing
            type: name
            default: quad-out
            enum:
              [linear, sine-in, sine-out, sine-in-out, quad-in, quad-out, quad-in-out, cubic-in, cubic-out, cubic-in-out,
               expo-in, expo-out, expo-in-out, back-in, back-out, back-in-out, elastic-in, elastic-out, elastic-in-out,
               bounce-in, bounce-out, bounce-in-out]
          yoyo: &yoyo {type: bool, default: false, summary: "It goes there and back, and takes twice as long."}
    shows: {tweens: loops}
  emitter:
    summary: Gives off particles steadily, from the entity's middle.
    fields: {particles: &particles {type: name, refersTo: particles}, offsetX: *tiles, offsetY: *tiles}
    shows: {particles: particles, particlesX: offsetX, particlesY: offsetY}
  shapes:
    summary: Circles and boxes that are drawn over the level, about this entity's middle.
    fields:
      items:
        type: list
        fields:
          id: name
          radius: &length {type: f64, minimum: 0, maximum: 4096}
          width: {<<: *length, summary: "With `height`, it makes a box in place of a circle."}
          height: *length
          x: f64
          y: f64
          color: &white {type: name, mentions: color, default: white}
          fill: &fill {<<: *opacity, default: 0.15, summary: The opacity of its inside.}
          viewer: &viewer_name {type: name, mentions: entity, summary: The name of the one actor that it is for. By default everyone.}
  sight:
    summary: Clears the fog about the entity.
    requires: [transform]
    fields: {radius: {type: f64, default: 5, minimum: 0, maximum: 128}, viewer: *viewer_name}
  fog-hidden:
    summary: In a scene with fog, the entity is drawn only while it is in sight.
    fields: {}
    shows: {concealable: {value: true}}
  scene-camera:
    summary: On a scene. What `set_camera` has changed.
    fields:
      target: entity
      at: {type: list, items: f64}
      offset: {type: list, items: f64}
      bounds: {type: list, items: f64}
      zoom: {type: f64, minimum: 0, maximum: 16, summary: 0 while it is unchanged.}
      smoothing: {type: f64, default: -1, minimum: -1, maximum: 10, summary: -1 while it is unchanged.}
  scene-fog:
    summary: On a scene. Whether `set_fog` has turned its fog on or off.
    fields: {enabled: bool}
  explored:
    summary: On a scene. The tiles that have been explored, in chunks of 64 by 64.
    fields:
      chunks: {type: list, fields: {viewer: name, x: i32, y: i32}}
      rows: {type: list, items: i64, summary: "64 for each chunk, with a bit for each tile."}

listens: [scene-left]
events:
  tween-start:
    summary: A tween is to be shown.
    fields:
      thing: &thing {type: i64, summary: The entity's handle.}
      changes: {type: list, fields: {property: name, from: value, to: value}}
      duration: f64
      delay: f64
      easing: name
      yoyo: bool
      repeat: i32
    shows: tween
  tween-stop: {summary: An entity's tweens are to end., fields: {thing: *thing}, shows: tween-stop}
  flash-start:
    summary: An entity is to flash.
    fields: {thing: *thing, color: name, duration: f64}
    shows: flash
  text-float:
    summary: A text is to float up. It is in the user's language.
    fields:
      <<: &spot
        thing: *thing
        scene: {type: name, summary: None when the entity had been despawned already.}
        x: f64
        y: f64
        width: {type: f64, summary: "With `height`, how far the entity reaches from x and y."}
        height: f64
      text: text
      color: name
      size: f64
      rise: f64
      duration: f64
      to: name
    shows: floating-text
  particles-burst:
    summary: Particles are to burst. A null `count` or `direction` is the document's own.
    fields: {<<: *spot, particles: name, count: value, direction: value}
    shows: burst
  camera-move:
    summary: The camera is to go to where it now belongs.
    fields: {scene: name, duration: f64, easing: name}
    shows: camera-move
  camera-shake:
    summary: The picture is to shake.
    fields: {strength: f64, duration: f64, to: name}
    shows: shake
  screen-fade:
    summary: The picture is to fade out or in.
    fields: {color: name, from: {type: f64, summary: The opacity of the colour at first.}, duration: f64}
    shows: fade

verbs:
  set_appearance:
    summary: Sets some of an entity's appearance at once.
    args:
      <<: &properties
        # Not `default: self`, so that a tool, which has no self, can give only `at`.
        target: &self {type: entity, optional: true, mayBeDespawned: true, summary: By default self.}
        opacity: {<<: *opacity, optional: true}
        tint: {type: name, mentions: color, optional: true}
        scale: &some_scale {<<: *scale, optional: true}
        scaleX: *some_scale
        scaleY: *some_scale
        offsetX: &some_tiles {<<: *tiles, optional: true}
        offsetY: *some_tiles
        rotation: {<<: *degrees, optional: true}
      flipX: {type: bool, optional: true}
      flipY: {type: bool, optional: true}
    refusals: &spot_refusals {no-position: The target has no position.}
  tween:
    summary: Changes some of an entity's appearance smoothly. The component has the end values at once.
    args:
      <<: *properties
      from:
        summary: Where it begins. By default from the present values.
        type: value
        optional: true
        schema:
          keys:
            opacity: {type: number, minimum: 0, maximum: 1}
            tint: {type: string, mentions: color}
            scale: &any_scale {type: number, minimum: -100, maximum: 100}
            scaleX: *any_scale
            scaleY: *any_scale
            offsetX: &any_tiles {type: number, minimum: -4096, maximum: 4096}
            offsetY: *any_tiles
            rotation: {type: number, minimum: -1000000, maximum: 1000000}
      duration: *duration
      delay: *delay
      easing: *easing
      yoyo: *yoyo
      repeat: {type: i32, default: 0, minimum: -1, maximum: 1000000, summary: "How many more times it plays, or -1 for ever."}
    refusals: {<<: *spot_refusals, nothing-to-tween: No property was given.}
  stop_tweens: {summary: "Ends an entity's tweens, at their end values.", primary: target, args: {target: *self}}
  flash:
    summary: Fills an entity's picture with a colour for a moment.
    primary: color
    args: {color: *white, target: *self, duration: {<<: *seconds, default: 0.15}}
    refusals: *spot_refusals
  float_text:
    summary: Shows the text of this key, or else this text, rising from an entity or a point.
    primary: text
    args:
      text: {type: text, mentions: text-key}
      target: *self
      at: &at {type: value, schema: *point, optional: true, summary: "[x, y], in place of the target."}
      color: *white
      size: {type: f64, default: 0.5, minimum: 0.05, maximum: 16, summary: The height of its letters in tiles.}
      rise: {<<: *tiles, default: 1}
      duration: {<<: *seconds, maximum: 60, default: 0.9}
      viewer: &viewer {type: entity, optional: true, summary: The one actor that it is for. By default everyone.}
    refusals: &place_refusals
      <<: *spot_refusals
      unnamed-viewer: "The viewer has no name, so it is nobody's actor."
  burst:
    summary: Throws particles from an entity or a point.
    primary: particles
    args:
      particles: *particles
      target: *self
      at: *at
      count: {type: i32, optional: true, minimum: 1, maximum: 1000, summary: In place of the document's own.}
      direction: {<<: *degrees, optional: true, summary: In place of the document's own.}
    refusals: *spot_refusals
  set_emitter:
    summary: Makes an entity give off particles steadily, or with none stops it.
    primary: particles
    args: {particles: {<<: *particles, optional: true}, target: *self}
    refusals: *spot_refusals

  set_camera:
    summary: Changes a scene's camera, until `reset_camera`.
    primary: target
    args:
      target: {type: entity, optional: true, summary: The entity to follow.}
      at: *at
      offset: {type: value, schema: *point, optional: true, summary: Added to the position of whatever it follows.}
      bounds: {type: value, schema: *bounds, optional: true, summary: "[x, y, width, height]"}
      zoom: {type: f64, optional: true, minimum: 0.1, maximum: 16}
      smoothing: {type: f64, optional: true, minimum: 0, maximum: 10}
      <<: &camera_move
        duration: {<<: *seconds, default: 0, summary: The seconds that it takes to get there.}
        easing: {<<: *easing, default: sine-in-out}
        scene: &scene {type: name, refersTo: scene, optional: true, summary: By default the one that self is in.}
    refusals:
      <<: *spot_refusals
      not-loaded: &not_loaded The scene is not loaded.
      bad-value: "It has both `target` and `at`, or the bounds have no size."
  reset_camera:
    summary: Returns a scene's camera to what its document and the config say.
    primary: duration
    args: *camera_move
    refusals: {not-loaded: *not_loaded}
  shake:
    summary: Shakes the picture, as far as the user's setting allows.
    primary: strength
    args:
      strength: {type: f64, default: 0.2, minimum: 0, maximum: 16, summary: In tiles.}
      duration: {<<: *seconds, maximum: 60, default: 0.3}
      viewer: *viewer
    refusals: {unnamed-viewer: The viewer has no name.}
  fade_out:
    summary: Covers the picture with a colour, until `fade_in` or until the scene is left.
    primary: duration
    args: {duration: &fade {<<: *seconds, default: 0.5}, color: {<<: *white, default: black}, opacity: {<<: *opacity, default: 1}}
  fade_in: {summary: Uncovers the picture., primary: duration, args: {duration: *fade}}

  show_shape:
    summary: Draws a circle or a box over the level, about an entity or a point. It replaces one of the same id there.
    primary: radius
    args:
      radius: {<<: *length, optional: true}
      size: &box
        summary: "[width, height] of a box, in place of a radius."
        type: value
        schema: {<<: *point, items: {type: number, minimum: 0, maximum: 1024}}
        optional: true
      target: *self
      at: *at
      id: &id {type: name, optional: true, summary: Tells it from the others there.}
      color: *white
      fill: *fill
      viewer: *viewer
    refusals:
      <<: &region_refusals
        <<: *place_refusals
        not-loaded: *not_loaded
        bad-value: It needs either a `radius` or a `size`.
      too-many-shapes: "There are 1,024 there already."
  hide_shape:
    summary: "Removes the target's shape of this id, or else the one at a point of its scene."
    primary: id
    args: {id: *id, target: *self, viewer: *viewer}
    refusals: {unnamed-viewer: The viewer has no name.}
  set_fog:
    summary: Turns a scene's fog of war on or off. What has been explored is kept.
    primary: enabled
    args: {enabled: {type: bool, default: true}, scene: *scene}
    refusals: {not-loaded: *not_loaded}
  reveal:
    summary: Marks the tiles about an entity or a point as explored.
    primary: radius
    args: &region
      radius: {type: f64, optional: true, minimum: 0, maximum: 512}
      size: *box
      target: *self
      at: *at
      viewer: *viewer
    refusals: *region_refusals
  conceal:
    summary: "Marks tiles as unexplored. With no radius or size, all of the scene's."
    primary: radius
    args: *region
    refusals: *region_refusals
  is_explored:
    kind: condition
    summary: Whether the tile of an entity or a point has been explored.
    primary: target
    args: &tile {target: *self, at: *at, viewer: {type: entity, default: actor}}
    refusals: *spot_refusals
  in_sight:
    kind: condition
    summary: Whether something with `sight` sees the tile of an entity or a point.
    primary: target
    args: *tile
    refusals: *spot_refusals

  get_particles: {kind: query, summary: Every kind of particles by id., result: value}
  get_framing:
    kind: query
    summary: A scene's camera, and the fade by which it is entered.
    primary: scene
    args: {scene: name}
    result:
      fields:
        target: {type: i64, summary: A handle. With 0 and no `at` it follows the actor.}
        at: {type: list, items: f64}
        offset: {type: list, items: f64}
        bounds: {type: list, items: f64}
        zoom: f64
        smoothing: f64
        fadeColor: name
        fadeDuration: f64
  get_screen:
    kind: query
    personal: true
    summary: What covers the picture, and how much shaking the user wants.
    result: {fields: {color: name, opacity: f64, shake: f64}}
  get_overlay: {kind: query, summary: The fog and shapes that the actor sees in a scene., primary: scene, args: {scene: name}, result: value}

shows:
  particles: {query: get_particles, on: [data-change]}
  framing: {query: get_framing, each: scene}
  screen: {query: get_screen}
  overlay-effects: {query: get_overlay, each: scene}

systems:
  explore: {phase: post-physics, summary: Marks what is in sight as explored.}

diagnostics:
  conflicting-keys: A camera has both a `target` and an `at`.
  out-of-range: "A camera's bounds have no size, or a range's least is above its most."
