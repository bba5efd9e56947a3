id: effects
version: 1.0.0
summary: Tweens, flashes, floating text, particles, camera control, fades and fog of war.
library: effects
abi: "1.1"
requires: {game.engine: "^1.1"}
optional: {motion: "^1.0", presentation: "^1.0"}
provides: {view.framing: 1, view.screen: 1, view.particles: 1, view.overlay: 1}

config:
  keys: &scene_keys
    camera:
      description: What the camera follows, and how.
      keys:
        target: {type: string, minLength: 1, description: The instance that the camera follows. The default is the player.}
        at:
          description: A fixed point to look at, instead of a `target`.
          <<: &point {type: array, items: &coordinate {type: number, minimum: -1000000000, maximum: 1000000000}, minItems: 2, maxItems: 2}
        offset: {<<: *point, description: "The [x, y] that is added to the position that the camera follows."}
        bounds:
          description: The area that the camera stays inside, as [x, y, width, height]. The default is the map.
          <<: &bounds {type: array, items: *coordinate, minItems: 4, maxItems: 4}
        zoom: {type: number, minimum: 0.1, maximum: 16, description: The camera's magnification. The default is 1.}
        smoothing: {type: number, minimum: 0, maximum: 10, description: How many seconds the camera lags behind its target. The default is 0.}
    fade:
      description: The fade that plays when a scene is entered.
      keys:
        color: {type: string, mentions: color, description: The colour to fade through. The default is the viewport's background.}
        duration: {type: number, minimum: 0, maximum: 10, description: The total seconds of the fade out and the fade in. The default is 0.5.}
    fog:
      description: The fog of war.
      keys:
        enabled: {type: boolean, description: Whether there is fog of war. The default is false.}
        color: {type: string, mentions: color, description: The fog's colour. The default is black.}
        exploredOpacity: {type: number, minimum: 0, maximum: 1, description: The fog's opacity over tiles that are explored but out of sight. The default is 0.6.}
extends:
  scene: *scene_keys

content:
  particles:
    summary: A particle effect, for `burst` or an `emitter`.
    folder: particles
    schema:
      keys:
        count: {type: integer, minimum: 1, maximum: 1000, description: The number of particles in a burst. The default is 12.}
        rate: {type: number, exclusiveMinimum: 0, maximum: 1000, description: The number of particles that an emitter makes per second. The default is 12.}
        lifetime:
          description: A particle's lifetime in seconds, as a number or [min, max]. The default is 0.5.
          <<: [&range {type: [number, array], minItems: 2, maxItems: 2}, &lifetime {minimum: 0.01, maximum: 30}]
          items: {type: number, <<: *lifetime}
        speed:
          description: A particle's speed in tiles per second, as a number or [min, max]. The default is [1, 3].
          <<: [*range, &speed {minimum: 0, maximum: 1000}]
          items: {type: number, <<: *speed}
        size:
          description: A particle's width in tiles, as a number or [min, max]. The default is 0.15, or the sprite's own size.
          <<: [*range, &size {minimum: 0, maximum: 16}]
          items: {type: number, <<: *size}
        spin:
          description: A particle's spin in degrees per second, as a number or [min, max].
          <<: [*range, &spin {minimum: -10000, maximum: 10000}]
          items: {type: number, <<: *spin}
        direction: {type: number, minimum: -360, maximum: 360, description: "The direction in which particles fly, in degrees clockwise from the right. The default is -90, which is up."}
        spread: {type: number, minimum: 0, maximum: 360, description: The width in degrees of the fan around `direction`. The default is 360.}
        area:
          description: The [width, height] of the box in which particles start.
          type: array
          items: {type: number, minimum: 0, maximum: 4096}
          minItems: 2
          maxItems: 2
        gravity: {type: number, minimum: -1000, maximum: 1000, description: "The downward acceleration, in tiles per second squared."}
        drag: {type: number, minimum: 0, maximum: 100, description: The fraction of its speed that a particle loses per second.}
        color:
          description: A colour, or a list from which each particle picks one. The default is white.
          type: [string, array]
          mentions: color
          items: {type: string, mentions: color}
          minItems: 1
          maxItems: 16
        endColor: {type: string, mentions: color, description: The colour that a particle changes to over its life.}
        endScale: {type: number, minimum: 0, maximum: 16, description: "A particle's final size, as a multiple of its first size. The default is 1."}
        endOpacity: {type: number, minimum: 0, maximum: 1, description: A particle's final opacity. The default is 0.}
        shape: {enum: [square, circle], description: A particle's shape. The default is square.}
        sprite: {type: string, refersTo: presentation.sprite, description: A sprite to draw instead of a shape.}
        glow: {type: boolean, description: Whether particles add their light to what is behind them (additive blending).}
moddable:
  [config, particles, appearance, tweens, emitter, shapes, sight, fog-hidden, set_appearance, tween, stop_tweens, flash,
   float_text, burst, set_emitter, set_camera, reset_camera, shake, fade_out, fade_in, show_shape, hide_shape, set_fog,
   reveal, conceal]
mistakes: [nothing-to-tween, no-position, bad-value, unnamed-viewer]

state:
  fadedScene: {type: name, summary: The scene in which `fade_out` has covered the screen.}
  fadeColor: name
  fadeOpacity: f64

components:
  appearance:
    summary: Changes how an entity is drawn. It has no effect on position or collisions.
    fields:
      opacity: {<<: &opacity {type: f64, minimum: 0, maximum: 1}, default: 1}
      tint: {type: name, mentions: color, summary: A colour that multiplies the picture's colours.}
      scale: {<<: &scale {type: f64, minimum: -100, maximum: 100}, default: 1}
      scaleX: {<<: *scale, default: 1}
      scaleY: {<<: *scale, default: 1}
      offsetX: &tiles {type: f64, minimum: -4096, maximum: 4096, summary: "How far the picture is moved, in tiles."}
      offsetY: *tiles
      rotation: &degrees {type: f64, minimum: -1000000, maximum: 1000000, summary: "The picture's rotation, in degrees clockwise."}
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
    summary: An entity's tweens that repeat forever.
    fields:
      loops:
        type: list
        fields:
          property: &property {type: name, enum: [opacity, tint, scale, scaleX, scaleY, offsetX, offsetY, rotation]}
          from: &end {type: value, schema: {type: [number, string, "null"], mentions: color}, summary: The value at this end of the tween. The default is the appearance's own value.}
          to: *end
          duration: &duration {<<: &seconds {type: f64, minimum: 0, maximum: 3600, summary: The time in seconds.}, default: 0.3}
          delay: &delay {<<: *seconds, default: 0}
          easing: &easing
            type: name
            default: quad-out
            enum:
              [linear, sine-in, sine-out, sine-in-out, quad-in, quad-out, quad-in-out, cubic-in, cubic-out, cubic-in-out,
               expo-in, expo-out, expo-in-out, back-in, back-out, back-in-out, elastic-in, elastic-out, elastic-in-out,
               bounce-in, bounce-out, bounce-in-out]
          yoyo: &yoyo {type: bool, default: false, summary: "Whether the tween plays forwards and then backwards, which takes twice as long."}
    shows: {tweens: loops}
  emitter:
    summary: Emits particles continuously from the entity's centre.
    fields: {particles: &particles {type: name, refersTo: particles}, offsetX: *tiles, offsetY: *tiles}
    shows: {particles: particles, particlesX: offsetX, particlesY: offsetY}
  shapes:
    summary: Circles and boxes that are drawn over the level, centred on this entity.
    fields:
      items:
        type: list
        fields:
          id: name
          radius: &length {type: f64, minimum: 0, maximum: 4096}
          width: {<<: *length, summary: "With `height`, makes the shape a box instead of a circle."}
          height: *length
          x: f64
          y: f64
          color: &white {type: name, mentions: color, default: white}
          fill: &fill {<<: *opacity, default: 0.15, summary: The opacity of the shape's interior.}
          viewer: &viewer_name {type: name, mentions: entity, summary: The name of the only actor that this is for. The default is everyone.}
  sight:
    summary: Clears the fog of war around the entity.
    requires: [transform]
    fields: {radius: {type: f64, default: 5, minimum: 0, maximum: 128}, viewer: *viewer_name}
  fog-hidden:
    summary: In a scene with fog, the entity is drawn only while it is in sight.
    fields: {}
    shows: {concealable: {value: true}}
  scene-camera:
    summary: On a scene. Holds the changes that `set_camera` has made.
    fields:
      target: entity
      at: {type: list, items: f64}
      offset: {type: list, items: f64}
      bounds: {type: list, items: f64}
      zoom: {type: f64, minimum: 0, maximum: 16, summary: "The zoom, or 0 if it is unchanged."}
      smoothing: {type: f64, default: -1, minimum: -1, maximum: 10, summary: "The smoothing, or -1 if it is unchanged."}
  scene-fog:
    summary: On a scene. Holds whether `set_fog` has turned the fog on or off.
    fields: {enabled: bool}
  explored:
    summary: On a scene. Holds the explored tiles, in chunks of 64 by 64.
    fields:
      chunks: {type: list, fields: {viewer: name, x: i32, y: i32}}
      rows: {type: list, items: i64, summary: "Each chunk's 64 rows, with one bit for each tile."}

listens: [scene-left]
events:
  tween-start:
    summary: Tells the viewport to play a tween.
    fields:
      thing: &thing {type: i64, summary: The entity's handle.}
      changes: {type: list, fields: {property: name, from: value, to: value}}
      duration: f64
      delay: f64
      easing: name
      yoyo: bool
      repeat: i32
    shows: tween
  tween-stop: {summary: Tells the viewport to end an entity's tweens., fields: {thing: *thing}, shows: tween-stop}
  flash-start:
    summary: Tells the viewport to flash an entity.
    fields: {thing: *thing, color: name, duration: f64}
    shows: flash
  text-float:
    summary: Tells the viewport to show floating text. The text is in the user's language.
    fields:
      <<: &spot
        thing: *thing
        scene: {type: name, summary: "The scene, or none if the entity was already despawned."}
        x: f64
        y: f64
        width: {type: f64, summary: "With `height`, the entity's size, measured from `x` and `y`."}
        height: f64
      text: text
      color: name
      size: f64
      rise: f64
      duration: f64
      to: name
    shows: floating-text
  particles-burst:
    summary: Tells the viewport to show a burst of particles. If `count` or `direction` is null, the document's value applies.
    fields: {<<: *spot, particles: name, count: value, direction: value}
    shows: burst
  camera-move:
    summary: Tells the viewport to move the camera to its new position.
    fields: {scene: name, duration: f64, easing: name}
    shows: camera-move
  camera-shake:
    summary: Tells the viewport to shake the screen.
    fields: {strength: f64, duration: f64, to: name}
    shows: shake
  screen-fade:
    summary: Tells the viewport to fade the screen out or in.
    fields: {color: name, from: {type: f64, summary: The colour's opacity at the start of the fade.}, duration: f64}
    shows: fade

verbs:
  set_appearance:
    summary: Sets fields of an entity's `appearance` immediately.
    args:
      <<: &properties
        # Not `default: self`, so that a tool, which has no self, can give only `at`.
        target: &self {type: entity, optional: true, mayBeDespawned: true, summary: The default is `self`.}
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
    summary: Animates fields of an entity's `appearance`. The component gets the end values immediately, and only the picture takes time.
    args:
      <<: *properties
      from:
        summary: The start values, by field. The default is the current values.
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
      repeat: {type: i32, default: 0, minimum: -1, maximum: 1000000, summary: "How many extra times the tween plays, or -1 to repeat forever."}
    refusals: {<<: *spot_refusals, nothing-to-tween: No field to animate was given.}
  stop_tweens: {summary: "Ends an entity's tweens, and jumps to their end values.", primary: target, args: {target: *self}}
  flash:
    summary: Fills an entity's picture with a colour for a moment.
    primary: color
    args: {color: *white, target: *self, duration: {<<: *seconds, default: 0.15}}
    refusals: *spot_refusals
  float_text:
    summary: Shows text that rises from an entity or a point. `text` is a text key or a literal string.
    primary: text
    args:
      text: {type: text, mentions: text-key}
      target: *self
      at: &at {type: value, schema: *point, optional: true, summary: "A point as [x, y], to use instead of `target`."}
      color: *white
      size: {type: f64, default: 0.5, minimum: 0.05, maximum: 16, summary: The height of the letters in tiles.}
      rise: {<<: *tiles, default: 1}
      duration: {<<: *seconds, maximum: 60, default: 0.9}
      viewer: &viewer {type: entity, optional: true, summary: The only actor that this is for. The default is everyone.}
    refusals: &place_refusals
      <<: *spot_refusals
      unnamed-viewer: The viewer has no name, so it cannot be a player's actor.
  burst:
    summary: Emits a single burst of particles from an entity or a point.
    primary: particles
    args:
      particles: *particles
      target: *self
      at: *at
      count: {type: i32, optional: true, minimum: 1, maximum: 1000, summary: Overrides the document's `count`.}
      direction: {<<: *degrees, optional: true, summary: Overrides the document's `direction`.}
    refusals: *spot_refusals
  set_emitter:
    summary: Makes an entity emit particles continuously. With no `particles`, it stops the emitter.
    primary: particles
    args: {particles: {<<: *particles, optional: true}, target: *self}
    refusals: *spot_refusals

  set_camera:
    summary: Changes a scene's camera until `reset_camera` is called.
    primary: target
    args:
      target: {type: entity, optional: true, summary: The entity that the camera follows.}
      at: *at
      offset: {type: value, schema: *point, optional: true, summary: "The [x, y] that is added to the position that the camera follows."}
      bounds: {type: value, schema: *bounds, optional: true, summary: "The area that the camera stays inside, as [x, y, width, height]."}
      zoom: {type: f64, optional: true, minimum: 0.1, maximum: 16}
      smoothing: {type: f64, optional: true, minimum: 0, maximum: 10}
      <<: &camera_move
        duration: {<<: *seconds, default: 0, summary: How many seconds the camera's move takes.}
        easing: {<<: *easing, default: sine-in-out}
        scene: &scene {type: name, refersTo: scene, optional: true, summary: The default is the scene that `self` is in.}
    refusals:
      <<: *spot_refusals
      not-loaded: &not_loaded The scene is not loaded.
      bad-value: Both `target` and `at` were given, or `bounds` has no size.
  reset_camera:
    summary: Restores a scene's camera to what the scene's document and the config say.
    primary: duration
    args: *camera_move
    refusals: {not-loaded: *not_loaded}
  shake:
    summary: Shakes the screen. The user's `screenShake` setting scales the strength.
    primary: strength
    args:
      strength: {type: f64, default: 0.2, minimum: 0, maximum: 16, summary: "How far the screen moves, in tiles."}
      duration: {<<: *seconds, maximum: 60, default: 0.3}
      viewer: *viewer
    refusals: {unnamed-viewer: "The viewer has no name, so it cannot be a player's actor."}
  fade_out:
    summary: Fades the screen to a colour, until `fade_in` is called or the scene is left.
    primary: duration
    args: {duration: &fade {<<: *seconds, default: 0.5}, color: {<<: *white, default: black}, opacity: {<<: *opacity, default: 1}}
  fade_in: {summary: Fades the screen back in after `fade_out`., primary: duration, args: {duration: *fade}}

  show_shape:
    summary: Draws a circle or a box over the level, centred on an entity or a point. It replaces a shape there that has the same id.
    primary: radius
    args:
      radius: {<<: *length, optional: true}
      size: &box
        summary: The [width, height] of a box, to use instead of `radius`.
        type: value
        schema: {<<: *point, items: {type: number, minimum: 0, maximum: 1024}}
        optional: true
      target: *self
      at: *at
      id: &id {type: name, optional: true, summary: "Identifies the shape among those on the same entity, or among those at points of the scene."}
      color: *white
      fill: *fill
      viewer: *viewer
    refusals:
      <<: &region_refusals
        <<: *place_refusals
        not-loaded: *not_loaded
        bad-value: Exactly one of `radius` and `size` is needed.
      too-many-shapes: The entity or the scene already has 1,024 shapes.
  hide_shape:
    summary: Removes the target's shape with this id. If there is none, it removes the shape with this id at a point of the target's scene.
    primary: id
    args: {id: *id, target: *self, viewer: *viewer}
    refusals: {unnamed-viewer: "The viewer has no name, so it cannot be a player's actor."}
  set_fog:
    summary: Turns a scene's fog of war on or off. Explored tiles stay explored.
    primary: enabled
    args: {enabled: {type: bool, default: true}, scene: *scene}
    refusals: {not-loaded: *not_loaded}
  reveal:
    summary: Marks the tiles around an entity or a point as explored.
    primary: radius
    args: &region
      radius: {type: f64, optional: true, minimum: 0, maximum: 512}
      size: *box
      target: *self
      at: *at
      viewer: *viewer
    refusals: *region_refusals
  conceal:
    summary: Marks tiles as unexplored. With no `radius` or `size`, it marks the whole scene.
    primary: radius
    args: *region
    refusals: *region_refusals
  is_explored:
    kind: condition
    summary: Whether the tile under an entity or a point has been explored.
    primary: target
    args: &tile {target: *self, at: *at, viewer: {type: entity, default: actor}}
    refusals: *spot_refusals
  in_sight:
    kind: condition
    summary: Whether an entity with `sight` can see the tile under an entity or a point.
    primary: target
    args: *tile
    refusals: *spot_refusals

  get_particles: {kind: query, summary: Returns every particle effect by id., result: value}
  get_framing:
    kind: query
    summary: Returns a scene's camera, and the fade that plays when the scene is entered.
    primary: scene
    args: {scene: name}
    result:
      fields:
        target: {type: i64, summary: "The handle of the entity to follow. If it is 0 and `at` is empty, the camera follows the actor."}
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
    summary: Returns the colour that covers the screen, and the user's `screenShake` setting.
    result: {fields: {color: name, opacity: f64, shake: f64}}
  get_overlay: {kind: query, summary: Returns the fog and the shapes that the actor sees in a scene., primary: scene, args: {scene: name}, result: value}

shows:
  particles: {query: get_particles, on: [data-change]}
  framing: {query: get_framing, each: scene}
  screen: {query: get_screen}
  overlay-effects: {query: get_overlay, each: scene}

systems:
  explore: {phase: post-physics, summary: Marks the tiles that are in sight as explored.}

diagnostics:
  conflicting-keys: A camera has both `target` and `at`.
  out-of-range: A camera's `bounds` has no size, or a range's minimum is above its maximum.
