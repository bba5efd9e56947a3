id: game.engine
version: 1.1.0
summary: Scenes, archetypes and rules, so that a game grows by content alone.
library: game_engine
abi: "1.1"
provides: {editor.scenes: 1, view.stage: 1, view.text: 1}
tolerant: true

config:
  keys:
    tick:
      keys:
        hz: {type: integer, minimum: 5, maximum: 120, default: 30, description: Ticks in a second.}
        maxCatchUp:
          description: The most ticks that one frame of real time may run. Time beyond is dropped.
          type: integer
          minimum: 1
          maximum: 1000
          default: 4
        systems:
          description: "Periods by system or kit, as a number of ticks or {every, offset, hz}."
          type: object
          additionalProperties:
            type: [integer, object]
            minimum: 1
            keys:
              every: {type: integer, minimum: 1}
              offset: {type: integer, minimum: 0}
              hz: {type: number, exclusiveMinimum: 0}
    sceneFlow:
      keys:
        start: {type: string, refersTo: scene, description: "Where play begins. Else the first of `order`, or the menu."}
        order:
          description: What `next_scene` follows from a scene that has no `next`.
          type: array
          items: {type: string, refersTo: scene}
          uniqueItems: true
        menu: {type: string, refersTo: scene, description: Where play returns when all is over.}
        loading: {type: string, refersTo: scene, description: Shown while another scene's assets load.}
        end: {type: string, refersTo: scene, description: What follows the end. Else the menu.}
    assets:
      description: Fills the archetypes' asset slots.
      type: object
      additionalProperties: {type: string, refersTo: asset}
    language: {type: string, minLength: 1, description: 'The text that others fall back on. Else "en", or the first.'}
    saveLabel: {type: string, description: "A text or key, with placeholders, that describes a save. Else the level's title."}

content:
  scene:
    summary: A level, a screen or a cinematic.
    folder: scenes
    schema:
      keys:
        title: {type: string}
        kind: {enum: [world, interface, cinematic], description: "By default world, or interface for a menu, loading or credits."}
        role: {type: string, format: name, description: "Such as menu, level, loading or credits."}
        next: {type: string, refersTo: scene}
        native:
          description: In an export, the other engine has this scene itself. A text is its name there.
          type: [boolean, string]
        stopsTime: {type: boolean, description: "While it is visible, real-time play runs no ticks."}
        onLeave: {enum: [keep, discard], default: keep}
        background:
          description: "A colour, an asset, or {color, image, video}."
          type: [string, object]
          keys:
            color: {type: string, mentions: color}
            image: {type: string, refersTo: asset}
            video: {type: string, refersTo: asset}
        entries:
          description: "Arrival points: by name a position or {at, yaw}, or a list of {id, at, yaw}."
          type: [object, array]
        instances: {type: array, items: {$ref: "#/definitions/instance"}}
        zones: {description: "By name or in a list, each {id, at, size, radius, for, tags, set}.", type: [object, array]}
        data: {description: Input for kits., type: object}
        layers: {description: "Drawing order, lowest first.", type: array, items: {type: string, defines: drawing-layer}, uniqueItems: true}
        audio: {description: Assets or sounds that loop., type: [string, array], items: {type: string}}
        ui: {description: What a view shows over the scene.}
        assets: {description: Beyond those that its content names., type: array, items: {type: string, refersTo: asset}}
        world:
          description: The kit that runs this scene.
          required: [kit]
          keys:
            kit: {type: string}
            config: {type: object, description: Laid over that kit's own while the scene runs or is visible.}
            doc: {type: string, description: One of that kit's documents.}
      definitions:
        instance: &instance
          keys:
            id: {type: string, minLength: 1}
            archetype: {type: string}
            at: {type: array, items: {type: number}, minItems: 2, maxItems: 3}
            yaw: {type: number, description: In degrees.}
            place: {type: string, description: "An entry or zone, or SCENE/NAME."}
            set: {type: object, description: "Fields, by path."}
            gives: {type: [string, array, object]}
            tags: {type: array, items: {type: string}}
            components: {type: object}
            layer: {type: string}
            talk: {type: string, description: The dialogue that interacting with it starts.}
            visible: {type: boolean}
            spriteRef: {type: string, description: "Its own sprite, in place of its archetype's."}
  archetype:
    summary: What instances are made from.
    folder: archetypes
    schema:
      keys:
        title: {type: string}
        kind: {type: string, format: name, default: prop}
        asset:
          description: "A slot that the config fills, an asset, or {item: ID} for an item's own."
          type: [string, object]
          required: [item]
          keys: {item: {type: string}}
        tags: {type: array, items: {type: string}}
        components: {type: object, description: "A kit's, or state, solid, model, size and entry."}
        gives: {type: [string, array, object], description: "Items granted once, on interact."}
        spriteRef: {type: string, description: For a kit that draws it.}
        clips: {type: [object, array], description: Named animations.}
        layer: {type: string}
        talk: {type: string}
  world:
    summary: What outlives scenes.
    file: world
    schema:
      keys:
        vars: {type: object}
        instances: {type: array, items: *instance}
        expects: {description: Names of entities that kits make., type: array, items: {type: string}}
  script:
    summary: Rules, and whom they are for.
    folder: scripts
    schema:
      required: [rules]
      keys:
        on: {description: "An instance, {archetype}, {tag} or {scene}, or a list of them."}
        enabled: {type: boolean, default: true}
        everywhere: {type: boolean, default: false, description: Whether it also runs in paused and left scenes.}
        params: {description: What `call` may pass., type: array, items: {type: string}, uniqueItems: true}
        rules:
          type: array
          items:
            keys:
              id: {type: string, description: Keeps it spent though its trigger is edited.}
              when: {description: Without one it runs only by `call`.}
              if: {}
              then: {}
              else: {}
              once: {type: boolean}
  hook:
    summary: A decision on any kit's hook.
    folder: hooks
    schema:
      required: [hook]
      keys:
        hook: {type: string}
        priority: {type: integer, minimum: -1000000, maximum: 1000000, default: 0}
        match: {type: object}
        if: {}
        set: {type: object, description: New values for its mutable fields.}
        cancel: {type: boolean, default: false}
        reason: {type: string}
        then: {description: Actions that run once it has cancelled.}
  quest:
    summary: A status and objectives.
    folder: quests
    schema:
      keys:
        title: {type: string}
        text: {type: string}
        objectives:
          type: array
          items:
            required: [id]
            keys:
              id: {type: string, format: name, minLength: 1, defines: objective}
              text: {type: string}
              count: {type: integer, minimum: 1, maximum: 1000000000, default: 1}
              optional: {type: boolean, default: false}
  text:
    summary: One language's text, by key.
    folder: text
    joined: true
    schema:
      type: object
      additionalProperties: {$ref: "#/definitions/entry"}
      definitions:
        entry: {type: [string, number, object], additionalProperties: {$ref: "#/definitions/entry"}}
  events:
    summary: The game's own events, as a manifest declares them.
    file: events
    schema: {type: object}
  settings:
    summary: What each user may choose, by name, as a schema with a default.
    file: settings
    schema: {type: object, additionalProperties: {type: object}}
names:
  scene: {builtIn: [main]}
  dialogue: {}
  place: {summary: "A place is an entry, a zone or an instance with an id."}
  entity: {open: true}
  tag: {open: true}
  drawing-layer: {summary: List it under a scene's `layers`., builtIn: [things]}
  outcome: {open: true}
  objective: {}
  clip: {open: true}
  text-key: {open: true}
mistakes: [no-such-entry, not-an-instance, no-such-clip, no-such-dialogue, no-such-component, no-such-event, no-such-objective,
           no-such-setting, bad-value, bad-data]
moddable:
  [scene, archetype, world, script, hook, quest, text, events, settings, config.sceneFlow, config.assets,
   config.language, transform, instance, model, size, entry, gives, zone, engine.scene.change, before-interact,
   before-spawn, before-teleport, load_scene, next_scene, push_scene, pop_scene, set_scene, end_game, spawn, despawn,
   teleport, interact, set_solid, show, hide, play_clip, stop_clip, set_talk, set_component, set_state, add_state, enable_script,
   disable_script, call, emit, notify, start_quest, complete_quest, fail_quest, set_quest, advance_objective,
   complete_objective, patch_data, add_data, remove_data, set_config]

components:
  transform:
    summary: The one position. On a grid a tile is one unit.
    fields: {x: f64, y: f64, z: f64, yaw: {type: f64, summary: In degrees.}}
    shows: {x: x, y: y, yaw: yaw}
  instance:
    summary: What every entity that content makes has.
    fields:
      archetype: {type: name, refersTo: archetype, path: archetype}
      kind: name
      layer: {type: name, mentions: drawing-layer}
      talk: {type: name, path: talk, summary: The dialogue that interacting with it starts.}
      clip: {type: name, mentions: clip, path: clip}
      clipSince: {type: i64, summary: The tick at which the clip began.}
      tags: {type: list, items: name, path: tags}
      solid: {type: bool, path: solid}
      visible: {type: bool, default: true, path: visible}
    shows:
      tint: {if: archetype, then: archetype, else: kind}
      sprite: archetype.spriteRef
      layer: layer
      clip: clip
      clipSince: {if: clip, then: clipSince}
      visible: visible
  model:
    summary: Its asset, and how that is placed about its transform.
    fields: {asset: name, x: f64, y: f64, z: f64, yaw: f64, scale: {type: f64, default: 1}}
    shows: {image: asset}
  size:
    summary: How far it reaches from its transform.
    fields: {width: {type: f64, default: 1, minimum: 0}, height: {type: f64, default: 1, minimum: 0}}
    shows: {width: width, height: height}
  entry:
    summary: Makes it an arrival point, by this name or its own.
    fields: {name: name}
  gives:
    summary: What it has yet to grant.
    fields: {items: {type: list, fields: {item: name, count: {type: i32, default: 1, minimum: 1}}}}
  zone:
    summary: A box from its transform, or a circle about it, that notices some entities.
    requires: [transform]
    fields:
      width: {type: f64, default: 1, minimum: 0}
      height: {type: f64, default: 1, minimum: 0}
      radius: {type: f64, minimum: 0}
      name: {type: name, mentions: entity, summary: "Whom it notices, by name, archetype or tag. With none, the player."}
      archetype: {type: name, refersTo: archetype}
      tag: {type: name, mentions: tag}
      inside: {type: list, items: entity}
    shows: {shape: {value: none}}
  spent-rules:
    summary: The `once` rules that have run for it.
    fields: {rules: {type: list, items: name}}
  placed:
    summary: On a scene or the world. What content has put there, so that edits reach old saves.
    readOnly: true
    fields:
      instances:
        type: list
        fields:
          key: {type: name, summary: It never changes. The instance's facts are filed under it.}
          entity: entity
          id: name
          number: {type: i64, summary: The number of the map's object that it is.}
          archetype: name
          place: {type: name, summary: "Its `at` or `place`, as text."}
          author: {type: name, summary: The plugin that put it there.}
          parked: {type: bool, summary: It has left its document.}
          adopted: {type: bool, summary: A kit or a rule made it before content named it.}
      facts: {type: list, fields: {key: i64, authored: i64, seen: i64, owner: name, path: name}}
  scene-state:
    summary: On a loaded scene that is held, or was pushed.
    readOnly: true
    fields:
      held: {type: bool, summary: It was left with `unload` false.}
      left: {type: list, fields: {entity: entity, x: f64, y: f64, z: f64, yaw: f64}}
      covered: {type: list, fields: {scene: entity, paused: bool, visible: bool}}
  scene-flow:
    summary: On the world. Where play is and has been.
    readOnly: true
    fields:
      scene: {type: name, refersTo: scene, path: scene, summary: "The one that was loaded last, whatever is pushed over it."}
      previous: {type: name, refersTo: scene}
      level: {type: name, refersTo: scene, summary: Where the world's own entities stand.}
      visited: {type: list, items: {type: name, refersTo: scene}}
      ended: bool
      outcome: name
      step: {type: name, summary: How far the first of the changes has come.}
      changes:
        type: list
        fields:
          how: name
          scene: {type: name, refersTo: scene}
          entry: name
          actor: entity
          below: {type: name, summary: "What it, or its loading scene, does to the others."}
          paused: {type: i32, summary: "1 for yes, -1 for no, and 0 for as it is."}
          visible: i32
  script-switches:
    summary: On the world. The scripts that play has switched on or off.
    fields: {scripts: {type: list, fields: {script: {type: name, refersTo: script}, enabled: bool}}}
  stopped-scripts:
    summary: On the world. The plugins' scripts that are switched off for a mistake, until the plugin or the script changes.
    readOnly: true
    fields: {scripts: {type: list, fields: {plugin: name, script: name, version: name, digest: i64}}}
  scene-chain:
    summary: On the world, while scene changes follow each other. The plugin's script that asked for each, as PLUGIN/SCRIPT.
    readOnly: true
    fields: {scripts: {type: list, items: name}}
  spawned-by:
    summary: On an instance that a plugin's script added to a crowd. It is removed if that script is switched off.
    readOnly: true
    fields: {script: {type: name, summary: PLUGIN/SCRIPT.}}

listens: [assets-ready, assets-failed, scene-step, scene-rest, hook-loop, resume]
events:
  tick-rate-change:
    summary: The rate changes from the next tick.
    fields: {from: i32, to: i32}
  scene-entered:
    summary: A scene has been entered, pushed or resumed.
    fields: {scene: &scene_name {type: name, mentions: scene}, from: *scene_name, entry: &place {type: name, mentions: place}, resumed: bool}
    narrate: "entering {scene}"
  scene-left: {summary: A scene is about to be left or held., fields: {scene: *scene_name, to: *scene_name}}
  scene-failed:
    summary: A scene could not be loaded, and the old one goes on.
    fields: {scene: *scene_name, error: text}
  game-end: {summary: The game is over., fields: {outcome: {type: name, mentions: outcome}}, narrate: the game is over}
  interact: {summary: Someone has used something., fields: {target: entity, actor: entity}}
  talked:
    summary: A conversation with the target has ended. The kit that runs dialogues emits it.
    fields: {target: entity, actor: entity, dialogue: {type: name, mentions: dialogue}}
  zone-enter: {summary: Something has come into a zone., fields: {zone: entity, actor: entity}}
  zone-leave: {summary: Something has gone out of a zone., fields: {zone: entity, actor: entity}}
  spawned:
    summary: An instance has been made, by content or by `spawn`.
    fields: {entity: entity, archetype: &archetype_name {type: name, mentions: archetype}, kind: name}
  despawned:
    summary: An entity has been ended by `despawn`.
    fields: {entity: entity, name: {type: name, mentions: entity}, archetype: *archetype_name}
  teleported:
    summary: An entity has jumped, or arrived at an entry.
    fields: {entity: entity, scene: *scene_name, x: f64, y: f64}
  instance-change:
    summary: A verb has changed whether it is solid or visible, or what it says.
    fields: {entity: entity, field: {type: name, enum: [solid, visible, talk]}}
  clip-play: {summary: A clip begins., fields: {entity: entity, clip: {type: name, mentions: clip}}}
  notice:
    summary: A line for the player. Its text is in the user's language.
    fields: {key: text, text: text, to: entity}
    narrate: "{text}"
    shows: notice
  quest-change:
    summary: A quest has a new status.
    fields:
      quest: {type: name, refersTo: quest}
      status: {type: name, enum: &statuses [inactive, active, completed, failed]}
      from: {type: name, enum: *statuses}
    narrate: "the quest {quest} is {status}"
  objective-change:
    summary: An objective has come nearer, or is done.
    fields: {quest: {type: name, refersTo: quest}, objective: {type: name, mentions: objective}, progress: i32, count: i32, done: bool}
  data-change: {summary: A document or config has been changed for this world., fields: {target: name}}
  setting-change: {summary: The user has chosen a setting., fields: {setting: name}}
  action-refused:
    summary: A rule's actions stopped at a refusal. Its message may be in the user's language.
    fields: {verb: name, code: name, message: text, self: entity, actor: entity}
  scene-step: {summary: The next part of a scene change., internal: true}
  scene-rest: {summary: The scene changes may all be done., internal: true}
  hook-loop: {summary: A plugin's hook keeps scene changes going., internal: true, fields: {hook: u32}}
  rule-tick:
    summary: What a rule with the trigger `tick` or `every` has as its event. It is never emitted.
    internal: true
    fields: {tick: {type: i64, summary: How many ticks have ended.}, dt: {type: f64, summary: The seconds in a tick.}}
  resume:
    summary: Actions that have waited.
    internal: true
    fields: {block: name, self: entity, actor: entity, scene: entity, locals: value, entities: value}

hooks:
  engine.scene.change:
    summary: Can bar a scene, or choose another.
    fields:
      from: {type: name, refersTo: scene}
      to: {type: name, refersTo: scene, mutable: true}
      entry: {<<: *place, mutable: true}
      how: {type: name, enum: [load, push, pop]}
  before-interact: {summary: Can keep someone from using something., fields: {target: entity, actor: entity}}
  before-spawn:
    summary: Can keep the verb `spawn` from making an instance.
    fields:
      archetype: {type: name, refersTo: archetype}
      kind: name
      scene: *scene_name
      placed: bool
      x: f64
      y: f64
      width: {type: f64, default: 1, summary: "With `height`, the `size` that it would have."}
      height: {type: f64, default: 1}
  before-teleport:
    summary: Can keep an entity from jumping, or land it elsewhere.
    fields: {target: entity, scene: *scene_name, x: {type: f64, mutable: true}, y: {type: f64, mutable: true}}

verbs:
  set_tick_rate:
    summary: Changes this world's tick rate.
    primary: hz
    args: {hz: {type: i32, minimum: 5, maximum: 120}}
    refusals: {not-moddable: A plugin asked.}
  get_tick_rate: {kind: query, summary: Ticks in a second., result: i32}

  load_scene:
    summary: Leaves the loaded scenes for another.
    primary: scene
    args:
      scene: &scene {type: name, refersTo: scene}
      entry: &entry {<<: *place, optional: true, summary: Where the player arrives.}
      unload: {type: bool, default: true, summary: "When false the old scene is held, hidden and paused."}
    refusals: &change_refusals
      no-such-scene: A hook chose a scene that the game lacks.
      no-such-entry: The scene has no such arrival point.
      cancelled: A hook said no.
  next_scene:
    summary: Loads the scene that follows this one, or ends the game.
    args: {entry: *entry}
    refusals: *change_refusals
  push_scene:
    summary: Loads a scene over the others.
    primary: scene
    args:
      scene: *scene
      below: {type: name, enum: [run, pause, hide], default: pause}
      entry: *entry
    refusals: {<<: *change_refusals, already-loaded: The scene is loaded.}
  pop_scene:
    summary: Leaves the top scene, and puts those below as they were.
    refusals: {nothing-to-pop: No scene has been pushed., cancelled: A hook said no.}
  set_scene:
    summary: Shows, hides, pauses or resumes a loaded scene.
    primary: scene
    args: {scene: *scene, visible: {type: bool, optional: true}, paused: {type: bool, optional: true}}
    refusals: {not-loaded: The scene is not loaded.}
  end_game:
    summary: Ends the game, and goes to what follows the end.
    primary: outcome
    args: {outcome: {type: name, defines: outcome, optional: true, summary: "Such as won or lost."}}
    refusals: *change_refusals
  in_scene: {kind: condition, summary: Whether this scene is loaded and not held., primary: scene, args: {scene: *scene}}
  get_stage:
    kind: query
    personal: true
    summary: The level being played, and how each loaded scene looks and sounds.
    result: value
  has_visited: {kind: condition, summary: Whether play has entered this scene., primary: scene, args: {scene: *scene}}

  spawn:
    summary: Makes an instance, by default where the actor is playing.
    primary: archetype
    args:
      archetype: {type: name, refersTo: archetype}
      id: {type: name, optional: true}
      at: &at {type: list, items: f64, optional: true}
      yaw: {type: f64, optional: true}
      place: {type: text, optional: true, summary: "An entry, a zone or an entity, or SCENE/NAME."}
      scene: {type: name, refersTo: scene, optional: true}
      set: {type: value, optional: true, schema: {type: object}}
    result: entity
    refusals: &place_refusals
      no-such-place: The place or its scene is not there.
      name-taken: That scene has an entity of this name.
      bad-value: A position, name or field does not fit.
      cancelled: A hook said no.
  despawn:
    summary: Ends an entity and its children.
    primary: target
    args: {target: &self {type: entity, default: self}}
    refusals: {not-allowed: It is the world or a scene.}
  teleport:
    summary: Moves an entity at once. The world's own can only go within the scene that they are in.
    primary: place
    args:
      place: {type: text, optional: true, summary: "An entry, a zone or an entity, or SCENE/NAME."}
      target: {type: entity, default: actor}
      at: *at
      yaw: {type: f64, optional: true}
      scene: {type: name, refersTo: scene, optional: true}
    refusals: {<<: *place_refusals, not-allowed: It cannot go to that scene.}
  interact:
    summary: Uses something, which grants what it gives and raises the event.
    player: true
    primary: target
    args: {target: entity}
    refusals:
      out-of-reach: It is hidden, or its scene is not running.
      cancelled: A hook said no.
  set_solid:
    summary: Makes an instance block the way, or not.
    primary: solid
    args: {solid: {type: bool, default: true}, target: *self}
    refusals: &instance_refusals {not-an-instance: Content did not make it.}
  show: {summary: Shows an instance., primary: target, args: {target: *self}, refusals: *instance_refusals}
  hide:
    summary: Hides an instance, which can then be neither used nor entered.
    primary: target
    args: {target: *self}
    refusals: *instance_refusals
  play_clip:
    summary: Begins a clip of its sprite or archetype. `swing` plays `swing-left` and the like, by the way that it faces.
    primary: clip
    args: {clip: name, target: *self}
    refusals: {<<: *instance_refusals, no-such-clip: Its sprite and archetype have no such clip.}
  stop_clip:
    summary: Ends its clip, so that the clips for walking and standing play again.
    primary: target
    args: {target: *self}
    refusals: *instance_refusals
  set_talk:
    summary: Sets the dialogue that interacting with an instance starts, or with none removes it.
    primary: dialogue
    args: {dialogue: {type: name, optional: true}, target: *self}
    refusals: {<<: *instance_refusals, no-such-dialogue: The game has no such dialogue.}
  set_component:
    summary: Adds a component or sets some of its fields, or removes it.
    primary: component
    rest: fields
    args:
      component: text
      target: *self
      remove: {type: bool, default: false}
      fields: {type: value, optional: true, schema: {type: object}}
    refusals:
      no-such-component: No kit has it.
      bad-value: A field is unknown or does not fit, or another component is in the way.
  exists: {kind: condition, summary: Whether an entity of this name lives., primary: name, args: {name: text}}
  has_tag: {kind: condition, summary: Whether an instance has a tag., primary: tag, args: {tag: name, target: *self}}
  in_zone:
    kind: condition
    summary: Whether an entity stands in a zone.
    primary: zone
    args: {zone: entity, target: {type: entity, default: actor}}

  set_state:
    summary: Sets paths. A key with no dot is a field of self.
    primary: values
    rest: values
    args: &assignments
      values: &values {type: value, schema: {type: object, minProperties: 1}}
      target: {type: entity, optional: true, summary: Stands for self.}
    refusals: &path_refusals
      no-such-path: The entity or component is missing.
      bad-value: A value does not fit.
  add_state:
    summary: Adds to numbers by path.
    primary: values
    rest: values
    args: *assignments
    refusals: *path_refusals
  enable_script: {summary: Switches a script on., primary: script, args: {script: &script {type: name, refersTo: script}}}
  disable_script: {summary: Switches a script off., primary: script, args: {script: *script}}
  call:
    summary: Runs a script's rules that have no `when`, and gives whether no action was refused.
    primary: script
    rest: with
    args:
      script: *script
      target: {type: entity, optional: true, summary: "Its self. By default whom it is `on`, or the caller's."}
      with: {type: value, optional: true, schema: {type: object}}
    result: bool
    refusals: {not-callable: Each of its rules has a `when`., bad-value: It has no such parameter.}
  emit:
    summary: Emits an event, with these fields.
    primary: event
    rest: data
    args: {event: text, data: {type: value, optional: true, schema: {type: object}}}
    refusals: {no-such-event: It is unknown or internal., bad-value: A field is unknown or does not fit.}
  notify:
    summary: Shows the player the text of this key, or else this text.
    primary: text
    args: {text: text, to: {type: entity, optional: true, summary: By default the actor.}}
  get_text:
    kind: query
    personal: true
    summary: The text of a key in the user's language, or else this text, with its placeholders filled.
    primary: text
    args: {text: text}
    result: text
  get_translations:
    kind: query
    personal: true
    summary: The user's language, the game's languages, and its words for the built-in messages.
    result: value

  start_quest:
    summary: Makes a quest active.
    primary: quest
    args: {quest: &quest {type: name, refersTo: quest}}
    refusals: {already-started: It is not inactive.}
  complete_quest: {summary: Completes an active quest., primary: quest, args: {quest: *quest}, refusals: &active {not-active: The quest is not active.}}
  fail_quest: {summary: Fails an active quest., primary: quest, args: {quest: *quest}, refusals: *active}
  set_quest:
    summary: Gives a quest any status. An inactive one loses its progress.
    args: {quest: *quest, status: {type: name, enum: *statuses}}
  advance_objective:
    summary: Counts towards an objective. The quest is completed when all that it needs are done.
    args: {quest: *quest, objective: name, by: {type: i32, default: 1, minimum: 1}}
    refusals: &objective_refusals {<<: *active, no-such-objective: The quest has no such objective.}
  complete_objective:
    summary: Counts an objective to its end.
    args: {quest: *quest, objective: name}
    refusals: *objective_refusals
  quest_is:
    kind: condition
    summary: Whether a quest has this status.
    primary: quest
    args: {quest: *quest, status: {type: name, enum: *statuses, default: active}}
  get_quests:
    kind: query
    personal: true
    summary: The quests that have begun, with their text in the user's language.
    result:
      type: list
      fields:
        id: name
        status: name
        title: text
        text: text
        objectives: {type: list, fields: {id: name, text: text, progress: i32, count: i32, done: bool}}

  patch_data:
    summary: Merges into a document, for this world alone.
    args: {target: &document {type: text, summary: KIND/ID.}, merge: *values}
    refusals: &data_refusals
      no-such-document: There is no such kind, document or kit.
      bad-data: "The game would have a fault, or a plugin asked for what is not moddable."
  add_data:
    summary: Adds a document, for this world alone.
    args: {target: *document, data: {type: value, schema: {type: object}}}
    refusals: *data_refusals
  remove_data: {summary: Removes a document from this world., primary: target, args: {target: *document}, refusals: *data_refusals}
  set_config:
    summary: Merges into a kit's config, for this world alone.
    rest: config
    args: {kit: text, config: *values}
    refusals: *data_refusals
  set_setting:
    summary: Chooses settings for this user. Null returns one to its default.
    player: true
    primary: values
    rest: values
    args: {values: *values}
    refusals: {no-such-setting: The game does not declare it., bad-value: It does not fit.}
  get_save_label: {kind: query, personal: true, summary: What a list of saves would show for this moment., result: text}
  get_settings: {kind: query, personal: true, summary: The user's settings., result: value}

services:
  rules:
    summary: >-
      The rule language, for other kits. What is handed in is compiled, and its faults reported, once every kit has
      compiled. Each gives a number that holds in every world of the game.
    functions:
      scope:
        summary: >-
          Says where code will run. `on` is as in a script, and `locals` names what `with` will pass. With `when`, the
          engine calls `callback`, a service function "KIT.SERVICE.FUNCTION" that is marked so and takes {token: u32,
          self: entity, actor: entity, serial: i64}. The serial is the same for all calls about one event, and must not
          be stored. During that call, this scope's code can read `event`.
        compile: true
        args: {on: value, when: value, locals: {type: list, items: text}, callback: text, token: u32, everywhere: bool}
        result: u32
      conditions: {summary: As under `if`. Null always holds., compile: true, args: {scope: u32, source: value}, result: u32}
      actions:
        summary: As under `then`. `key` names them in saves, for what a delay leaves waiting.
        compile: true
        args: {scope: u32, source: value, key: text}
        result: u32
      expression: {summary: "A value, which may hold `=` expressions.", compile: true, args: {scope: u32, source: value}, result: u32}
      query:
        summary: >-
          A query or condition as a rule would call it, for `evaluate`, which gives null if it refuses. It may be
          `personal`, and the caller must then keep what it gives out of state.
        compile: true
        args: {scope: u32, source: value}
        result: u32
      test:
        summary: Whether conditions hold. No self is the world, and no actor the call's.
        args: &running {code: u32, self: entity, actor: entity, with: {type: list, items: value}}
        result: bool
        refusals: &code_refusals {no-such-code: The number is not of such code.}
      run:
        summary: >-
          Runs actions. When one is refused those before it stand, so that is a result and no refusal. With `asPlayer`, the
          verbs that are for players are called with this call's origin and sender, and so hold to their limits.
        args: {code: u32, self: entity, actor: entity, with: {type: list, items: value}, asPlayer: bool}
        result: {fields: {finished: bool, code: name, message: text}}
        refusals: *code_refusals
      evaluate: {args: *running, result: value, refusals: {<<: *code_refusals, bad-value: It cannot be worked out.}}
      select:
        summary: The entities that a scope is `on`, in query order; with no `on`, the world.
        args: {scope: u32}
        result: {type: list, items: entity}
        refusals: *code_refusals
      applies:
        summary: Whether a scope is `on` this entity, wherever that is.
        args: {scope: u32, entity: entity}
        result: bool
        refusals: *code_refusals
  text:
    functions:
      check: {summary: Checks a key or text and its placeholders., compile: true, args: {scope: u32, source: value}, result: u32}
      fill:
        summary: As `resolve`, for a text that `check` gave a number, whose placeholders can then use its scope's locals.
        args: *running
        result: text
        refusals: *code_refusals
      resolve:
        summary: As `get_text`. It follows the user's language, so it must not be stored.
        args: {text: text, self: entity, actor: entity}
        result: text
  instances:
    functions:
      add_kind:
        summary: >-
          Registers a `kind` of archetype. `factory` is a callback that takes {entity: entity, archetype: name}, runs when
          the instance has its components and fields, and cannot refuse. It may be empty.
        compile: true
        args: {kind: name, factory: text}
      add_to_scene:
        summary: >-
          Adds {instances, entries, zones, assets}, in a scene's own shapes. In a game with no scene, "main" is the world.
          An instance may also have a `number` above 0, by which saves know it wherever it moves.
        compile: true
        args: {scene: name, content: value}
      authored:
        summary: >-
          The instances that the documents of the scenes, and then of the world, put `at` a position. The world's own have
          no `scene`, or "main" in a game with no scenes. `at` keeps its location, for a diagnostic.
        compile: true
        result: {type: list, fields: {scene: name, archetype: name, x: f64, y: f64, at: value}}
      with_component:
        summary: >-
          For a kit's `finish`. Each instance that has the component KIT.NAME, and each such archetype that has no instance.
          `fields` maps the fields that content sets to their values. `components` lists all that it has. `source` is
          where it got the component, for a diagnostic.
        compile: true
        args: {component: text}
        result: {type: list, fields: {fields: value, components: {type: list, items: name}, source: value}}
  archetypes:
    summary: What the game's archetypes say, for a kit that is compiling. Each list is in the order of their ids.
    functions:
      list:
        summary: >-
          Every archetype. `values` is a map of those of `keys` that it has, such as one that the caller `extends`
          archetypes with. Each keeps its location, for a diagnostic.
        compile: true
        args: {keys: {type: list, items: text}}
        result: {type: list, fields: {id: name, kind: name, values: value}}
      with_component:
        summary: The archetypes that mention a component under `components`, by its bare name or as KIT.NAME.
        compile: true
        args: {kit: text, component: text}
        result: {type: list, items: name}
  space:
    functions:
      scene_of:
        summary: The scene that an entity stands in. For the world's own that is the level being played, or none.
        args: {entity: entity}
        result: entity
      move:
        summary: Sets a transform's x and y, and raises the zones' events at once. It asks no hook.
        args: {entity: entity, x: f64, y: f64}
        refusals: {bad-value: The entity is dead or the position is not finite.}
      locate:
        summary: Finds a place as `teleport` does, seen from a scene.
        args: {place: text, scene: entity}
        result: {fields: {scene: entity, x: f64, y: f64}}
        refusals: {no-such-place: It is not there.}

shows:
  stage: {query: get_stage, on: [scene-entered, scene-left, setting-change]}
  text: {query: get_translations, on: [setting-change]}
saveLabel: get_save_label

systems:
  tick_rules: {phase: update, summary: Runs the rules that have the trigger `tick` or `every`.}
  zones: {phase: post-physics, summary: Notices what has moved into or out of zones.}

resources:
  quests: {query: get_quests}

prompts:
  make_quest:
    summary: Make a quest with the rules that move it, and play it through.
    args:
      goal: {summary: What the player must do.}
      reward: {summary: What they get., default: something that suits this game}
    text: |
      Make a quest. Its goal: ${goal}. Its reward: ${reward}.

      1. Read the manual's topic `rules`, and the scenes in which the quest takes place.
      2. Create the `quest`, with a `title` and an objective for each thing to be done.
      3. Create a `script` with a rule that calls `start_quest`, one that calls `advance_objective` for each objective, and
         one on `{quest: {ID: completed}}` that gives the reward. The quest must begin before any objective can be met.
      4. Play it with `call_verb`, and watch `quests.ID.status`. When a rule does not fire, ask `explain_rules`.
  add_scene:
    summary: Add a scene, lead the player to it, and go there.
    args:
      name: {summary: The scene.}
      contents: {summary: What is in it., default: whatever suits this game}
    text: |
      Add the scene "${name}", with ${contents}.

      1. Read the manual's topic `scenes`, and see the flow with `scenes`.
      2. Create any archetypes that it needs, then the `scene`, with an entry named `default`.
      3. Lead there by `next`, the order, or a rule that calls `load_scene`. Give the player a way on, or back.
      4. Go there as a player would, and see that `check_game` has no warning.

messages:
  thing-moved: Something stood in a place that is no longer in the game, and has been moved.
  player-moved: The place where you saved is no longer in the game, so you have been moved.

diagnostics:
  bad-expression: What follows `=` cannot be read.
  unknown-path: A path leads to nothing that the game has.
  unknown-entity: No instance has that name.
  unknown-place: No entry, zone or instance has that name.
  unknown-clip: The archetype and its sprite have no such clip.
  unknown-setting: No setting has that name.
  unknown-kind: No kit of the game makes that kind of archetype.
  unknown-tag: "A warning: nothing has the tag."
  shadowed-name: "A warning: a rule writes a field of self that has the same name as a value of `let`."
  unknown-text: "A warning: no language has the key."
  missing-translation: "A warning: one language lacks a key that another has."
  placeholder-mismatch: "A warning: a translation has other placeholders than the text in the game's own language."
  bad-plural: "A warning: a plural cannot be read, has a form that its language never uses, or is in an unknown language."
  missing-plural-form: "A warning: a plural lacks a category that its language needs."
  unfilled-slot: "A warning: the config does not fill the asset slot."
  unknown-name: A quest has no such objective. As a warning, a path never has the value that it is compared with.
  unreached-scene: "A warning: nothing leads to the scene."
  missing-start: "A warning: the flow does not say where play begins."
  literal-path: "A warning: a text looks like a path, and has no `=`."
  unwatched-path: "A warning: a kit changes that field itself, so a `state` trigger will miss it."
  migration-failed: "A warning in a load: one of a migration's actions was refused."
  moved: "A warning in a load: the scene that something stood in has gone, so it is somewhere else now."
  rename-blocked: "A warning in a load: the save already has the instance or variable that a migration renames to."
  rule-failed: "A warning in play: a rule could not be applied."
  script-stopped: "A warning in play: a plugin's script ran away, and is switched off."
  unfit-content: "A warning in play: a value could not be applied."
