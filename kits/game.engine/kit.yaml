id: game.engine
version: 1.1.0
summary: Scenes, archetypes (prefabs), rules, quests and text, for making a game from content alone.
library: game_engine
abi: "1.1"
provides: {editor.scenes: 1, view.stage: 1, view.text: 1}
tolerant: true

config:
  keys:
    tick:
      description: The tick rate, and how often systems run.
      keys:
        hz: {type: integer, minimum: 5, maximum: 120, default: 30, description: The number of ticks per second.}
        maxCatchUp:
          description: The most ticks that one real-time frame may run. Any time beyond that is dropped.
          type: integer
          minimum: 1
          maximum: 1000
          default: 4
        systems:
          description: How often systems run, by system name or kit id. Each period is a number of ticks, {every, offset} or {hz, offset}.
          type: object
          additionalProperties:
            type: [integer, object]
            minimum: 1
            keys:
              every: {type: integer, minimum: 1}
              offset: {type: integer, minimum: 0}
              hz: {type: number, exclusiveMinimum: 0}
    sceneFlow:
      description: The scenes in which play begins and ends, and their order.
      keys:
        start: {type: string, refersTo: scene, description: "The scene in which play begins. The default is the first scene in `order`, or else the menu."}
        order:
          description: The order that `next_scene` follows from a scene that has no `next`.
          type: array
          items: {type: string, refersTo: scene}
          uniqueItems: true
        menu: {type: string, refersTo: scene, description: The scene that play returns to when the game is over.}
        loading: {type: string, refersTo: scene, description: The scene that is shown while another scene's assets load.}
        end: {type: string, refersTo: scene, description: The scene that follows the end of the game. The default is the menu.}
    assets:
      description: The asset for each asset slot that archetypes name.
      type: object
      additionalProperties: {type: string, refersTo: asset}
    language: {type: string, minLength: 1, description: 'The language that other languages fall back on. The default is "en", or else the first language.'}
    saveLabel: {type: string, description: "The label of a save, as a text key or a literal string with placeholders. The default is the level's title."}

content:
  scene:
    summary: A level, a screen or a cinematic.
    folder: scenes
    schema:
      keys:
        title: {type: string}
        kind: {enum: [world, interface, cinematic], description: "The kind of scene. The default is world, or interface for the roles menu, loading and credits."}
        role: {type: string, format: name, description: "What the scene is for, such as menu, level, loading or credits."}
        next: {type: string, refersTo: scene, description: The scene that `next_scene` loads.}
        native:
          description: Whether the other engine supplies this scene in an export. A string gives the scene's name in that engine.
          type: [boolean, string]
        stopsTime: {type: boolean, description: Whether real-time play stops running ticks while the scene is visible.}
        onLeave: {enum: [keep, discard], default: keep, description: "With keep, the scene keeps its state when it is left. With discard, it is created again on each entry."}
        background:
          description: The scene's background, as a colour, an asset or {color, image, video}.
          type: [string, object]
          keys:
            color: {type: string, mentions: color}
            image: {type: string, refersTo: asset}
            video: {type: string, refersTo: asset}
        entries:
          description: The scene's arrival points. Write a map from each name to a position or {at, yaw}, or a list of {id, at, yaw}.
          type: [object, array]
        instances: {type: array, items: {$ref: "#/definitions/instance"}}
        zones: {description: "The scene's trigger areas, by name or in a list. Each is {id, at, size, radius, for, tags, set}.", type: [object, array]}
        data: {description: Free-form data for kits to read., type: object}
        layers: {description: "The drawing layers, bottom first.", type: array, items: {type: string, defines: drawing-layer}, uniqueItems: true}
        audio: {description: The assets or sounds that loop while the scene is visible., type: [string, array], items: {type: string}}
        ui: {description: "What the viewport shows over the scene, such as a list of panels."}
        assets: {description: "Extra assets to load with the scene, besides those that its content names.", type: array, items: {type: string, refersTo: asset}}
        world:
          description: The kit that runs this scene.
          required: [kit]
          keys:
            kit: {type: string}
            config: {type: object, description: Overrides that kit's config while the scene is running or visible.}
            doc: {type: string, description: "The id of one of that kit's documents, for this scene to use."}
      definitions:
        instance: &instance
          keys:
            id: {type: string, minLength: 1}
            archetype: {type: string}
            at: {type: array, items: {type: number}, minItems: 2, maxItems: 3, description: The instance's position.}
            yaw: {type: number, description: The instance's heading in degrees.}
            place: {type: string, description: "Where the instance starts, as an entry, a zone or SCENE/NAME."}
            set: {type: object, description: "Starting values for the instance's fields, by path."}
            gives: {type: [string, array, object]}
            tags: {type: array, items: {type: string}}
            components: {type: object}
            layer: {type: string}
            talk: {type: string, description: The dialogue that starts when someone interacts with the instance.}
            visible: {type: boolean}
            spriteRef: {type: string, description: "The instance's own sprite, which overrides its archetype's sprite."}
  archetype:
    summary: A template (prefab) from which instances are made.
    folder: archetypes
    schema:
      keys:
        title: {type: string}
        kind: {type: string, format: name, default: prop, description: Which kit sets up the instance. Kits add kinds such as npc.}
        asset:
          description: "The instance's asset, as an asset slot from the config, an asset, or {item: ID} for that item's asset."
          type: [string, object]
          required: [item]
          keys: {item: {type: string}}
        tags: {type: array, items: {type: string}}
        components: {type: object, description: "The components, by name. Besides those of any kit, there are state, solid, model, size and entry."}
        gives: {type: [string, array, object], description: "The items that an instance gives, once, to whoever interacts with it."}
        spriteRef: {type: string, description: "The sprite, for a kit that draws the instance."}
        clips: {type: [object, array], description: Animations by name.}
        layer: {type: string}
        talk: {type: string}
  world:
    summary: The variables and instances that belong to no scene, and persist across scene changes.
    file: world
    schema:
      keys:
        vars: {type: object, description: The game's variables and their starting values.}
        instances: {type: array, items: *instance}
        expects: {description: "The names of entities that kits create, so that rules can refer to them.", type: array, items: {type: string}}
  script:
    summary: A list of rules, and the entities that they run on.
    folder: scripts
    schema:
      required: [rules]
      keys:
        on: {description: "The entities that the rules run on as `self`. Write an instance, {archetype}, {tag}, {scene} or a list of these."}
        enabled: {type: boolean, default: true}
        everywhere: {type: boolean, default: false, description: Whether the script also runs in scenes that are paused or have been left.}
        params: {description: The names of the parameters that `call` may pass., type: array, items: {type: string}, uniqueItems: true}
        rules:
          type: array
          items:
            keys:
              id: {type: string, description: "Identifies the rule in saves, so that a `once` rule stays spent after any edit."}
              when: {description: The rule's trigger. A rule with no trigger runs only through `call`.}
              if: {description: Conditions that must hold for `then` to run.}
              then: {description: The actions that run if the conditions hold.}
              else: {description: The actions that run if the conditions do not hold.}
              once: {type: boolean, description: Whether the rule runs only once for each `self`.}
  hook:
    summary: A rule for any kit's hook. It can cancel what is about to happen, or change the hook's mutable fields.
    folder: hooks
    schema:
      required: [hook]
      keys:
        hook: {type: string}
        priority: {type: integer, minimum: -1000000, maximum: 1000000, default: 0, description: Handlers with a higher priority run first.}
        match: {type: object}
        if: {}
        set: {type: object, description: New values for the hook's mutable fields.}
        cancel: {type: boolean, default: false}
        reason: {type: string, description: "The refusal's message, with `cancel`."}
        then: {description: "The actions that run once the hook has cancelled. They need `cancel: true`."}
  quest:
    summary: A quest, with a status and objectives.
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
    summary: The game's own events, declared as in a manifest.
    file: events
    schema: {type: object}
  settings:
    summary: The settings that each user can change, by name. Each is a schema with a default.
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
    summary: An entity's position and heading. On a grid, one unit is one tile.
    fields: {x: f64, y: f64, z: f64, yaw: {type: f64, summary: The heading in degrees.}}
    shows: {x: x, y: y, yaw: yaw}
  instance:
    summary: The basic fields of every entity that is made from content.
    fields:
      archetype: {type: name, refersTo: archetype, path: archetype}
      kind: name
      layer: {type: name, mentions: drawing-layer}
      talk: {type: name, path: talk, summary: The dialogue that starts when someone interacts with the instance.}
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
    summary: An entity's asset, and how the asset is placed relative to the transform.
    fields: {asset: name, x: f64, y: f64, z: f64, yaw: f64, scale: {type: f64, default: 1}}
    shows: {image: asset}
  size:
    summary: An entity's width and height, measured from its transform.
    fields: {width: {type: f64, default: 1, minimum: 0}, height: {type: f64, default: 1, minimum: 0}}
    shows: {width: width, height: height}
  entry:
    summary: Makes an entity an arrival point. The point has this `name`, or else the entity's name.
    fields: {name: name}
  gives:
    summary: The items that an instance has yet to give.
    fields: {items: {type: list, fields: {item: name, count: {type: i32, default: 1, minimum: 1}}}}
  zone:
    summary: A trigger area that detects some entities. It is a box that starts at the transform, or a circle centred on it.
    requires: [transform]
    fields:
      width: {type: f64, default: 1, minimum: 0}
      height: {type: f64, default: 1, minimum: 0}
      radius: {type: f64, minimum: 0}
      name: {type: name, mentions: entity, summary: "The name of the entity to detect. With no `name`, `archetype` or `tag`, the zone detects the player."}
      archetype: {type: name, refersTo: archetype}
      tag: {type: name, mentions: tag}
      inside: {type: list, items: entity}
    shows: {shape: {value: none}}
  spent-rules:
    summary: The `once` rules that have already run for an entity.
    fields: {rules: {type: list, items: name}}
  placed:
    summary: On a scene or the world. Records what content has placed there, so that content edits reach old saves.
    readOnly: true
    fields:
      instances:
        type: list
        fields:
          key: {type: name, summary: "The instance's permanent key, under which its `facts` are stored."}
          entity: entity
          id: name
          number: {type: i64, summary: The number of the map object that the instance comes from.}
          archetype: name
          place: {type: name, summary: "The instance's `at` or `place`, as text."}
          author: {type: name, summary: The plugin that placed the instance.}
          parked: {type: bool, summary: Whether the instance has been removed from its document.}
          adopted: {type: bool, summary: Whether a kit or a rule created the entity before content named it.}
      facts: {type: list, fields: {key: i64, authored: i64, seen: i64, owner: name, path: name}}
  scene-state:
    summary: On a loaded scene that is held or was pushed. Records what to restore on return.
    readOnly: true
    fields:
      held: {type: bool, summary: "Whether the scene was left with `unload: false`."}
      left: {type: list, fields: {entity: entity, x: f64, y: f64, z: f64, yaw: f64}}
      covered: {type: list, fields: {scene: entity, paused: bool, visible: bool}}
  scene-flow:
    summary: On the world. Records the current scene, the visited scenes and the pending scene changes.
    readOnly: true
    fields:
      scene: {type: name, refersTo: scene, path: scene, summary: The scene that was loaded last. Pushing a scene does not change it.}
      previous: {type: name, refersTo: scene}
      level: {type: name, refersTo: scene, summary: The scene that the world's own entities are in.}
      visited: {type: list, items: {type: name, refersTo: scene}}
      ended: bool
      outcome: name
      step: {type: name, summary: The progress of the first pending change.}
      changes:
        type: list
        fields:
          how: name
          scene: {type: name, refersTo: scene}
          entry: name
          actor: entity
          below: {type: name, summary: "What the new scene, or its loading scene, does to the scenes below it."}
          paused: {type: i32, summary: "1 to pause the scene, -1 to resume it, or 0 for no change."}
          visible: i32
  script-switches:
    summary: On the world. Lists the scripts that have been enabled or disabled during play.
    fields: {scripts: {type: list, fields: {script: {type: name, refersTo: script}, enabled: bool}}}
  stopped-scripts:
    summary: On the world. Lists the plugin scripts that are stopped because of an error, until the plugin or the script changes.
    readOnly: true
    fields: {scripts: {type: list, fields: {plugin: name, script: name, version: name, digest: i64}}}
  scene-chain:
    summary: On the world during a chain of scene changes. Lists the plugin script that requested each change, as PLUGIN/SCRIPT.
    readOnly: true
    fields: {scripts: {type: list, items: name}}
  spawned-by:
    summary: On an instance that a plugin's script spawned into a large crowd. The instance is removed if that script is stopped.
    readOnly: true
    fields: {script: {type: name, summary: "The script, as PLUGIN/SCRIPT."}}

listens: [assets-ready, assets-failed, scene-step, scene-rest, hook-loop, resume]
events:
  tick-rate-change:
    summary: The tick rate changes, starting with the next tick.
    fields: {from: i32, to: i32}
  scene-entered:
    summary: A scene was entered, pushed or resumed.
    fields: {scene: &scene_name {type: name, mentions: scene}, from: *scene_name, entry: &place {type: name, mentions: place}, resumed: bool}
    narrate: "entering {scene}"
  scene-left: {summary: A scene is about to be left or held., fields: {scene: *scene_name, to: *scene_name}}
  scene-failed:
    summary: A scene could not be loaded. Play continues in the old scene.
    fields: {scene: *scene_name, error: text}
  game-end: {summary: The game is over., fields: {outcome: {type: name, mentions: outcome}}, narrate: the game is over}
  interact: {summary: An actor interacted with a target., fields: {target: entity, actor: entity}}
  talked:
    summary: A conversation with the target ended. The kit that runs dialogues emits this event.
    fields: {target: entity, actor: entity, dialogue: {type: name, mentions: dialogue}}
  zone-enter: {summary: An entity entered a zone., fields: {zone: entity, actor: entity}}
  zone-leave: {summary: An entity left a zone., fields: {zone: entity, actor: entity}}
  spawned:
    summary: An instance was created, by content or by `spawn`.
    fields: {entity: entity, archetype: &archetype_name {type: name, mentions: archetype}, kind: name}
  despawned:
    summary: An entity was destroyed by `despawn`.
    fields: {entity: entity, name: {type: name, mentions: entity}, archetype: *archetype_name}
  teleported:
    summary: An entity was teleported, or arrived at an entry.
    fields: {entity: entity, scene: *scene_name, x: f64, y: f64}
  instance-change:
    summary: A verb changed an instance's `solid`, `visible` or `talk`.
    fields: {entity: entity, field: {type: name, enum: [solid, visible, talk]}}
  clip-play: {summary: An animation clip started., fields: {entity: entity, clip: {type: name, mentions: clip}}}
  notice:
    summary: A message to show to the player. Its text is in the user's language.
    fields: {key: text, text: text, to: entity}
    narrate: "{text}"
    shows: notice
  quest-change:
    summary: A quest's status changed.
    fields:
      quest: {type: name, refersTo: quest}
      status: {type: name, enum: &statuses [inactive, active, completed, failed]}
      from: {type: name, enum: *statuses}
    narrate: "the quest {quest} is {status}"
  objective-change:
    summary: A quest's objective advanced or was completed.
    fields: {quest: {type: name, refersTo: quest}, objective: {type: name, mentions: objective}, progress: i32, count: i32, done: bool}
  data-change: {summary: A document or a config was changed for this world., fields: {target: name}}
  setting-change: {summary: The user changed a setting., fields: {setting: name}}
  action-refused:
    summary: A rule's actions stopped because one was refused. `message` may be in the user's language.
    fields: {verb: name, code: name, message: text, self: entity, actor: entity}
  scene-step: {summary: Runs the next step of a scene change., internal: true}
  scene-rest: {summary: Checks whether all scene changes are done., internal: true}
  hook-loop: {summary: A plugin's hook keeps causing scene changes., internal: true, fields: {hook: u32}}
  rule-tick:
    summary: The `event` of a rule with the trigger `tick` or `every`. It is never emitted.
    internal: true
    fields: {tick: {type: i64, summary: The number of ticks that have ended.}, dt: {type: f64, summary: The length of a tick in seconds.}}
  resume:
    summary: Resumes the actions that were waiting on a `delay`.
    internal: true
    fields: {block: name, self: entity, actor: entity, scene: entity, locals: value, entities: value}

hooks:
  engine.scene.change:
    summary: Runs before a scene change. It can cancel the change, or choose another scene or entry.
    fields:
      from: {type: name, refersTo: scene}
      to: {type: name, refersTo: scene, mutable: true}
      entry: {<<: *place, mutable: true}
      how: {type: name, enum: [load, push, pop]}
  before-interact: {summary: "Runs before an actor interacts with a target, and can cancel the interaction.", fields: {target: entity, actor: entity}}
  before-spawn:
    summary: Runs before the verb `spawn` creates an instance, and can cancel the spawn.
    fields:
      archetype: {type: name, refersTo: archetype}
      kind: name
      scene: *scene_name
      placed: bool
      x: f64
      y: f64
      width: {type: f64, default: 1, summary: "With `height`, the `size` that the instance would have."}
      height: {type: f64, default: 1}
  before-teleport:
    summary: Runs before a teleport. It can cancel the teleport, or change the destination.
    fields: {target: entity, scene: *scene_name, x: {type: f64, mutable: true}, y: {type: f64, mutable: true}}

verbs:
  set_tick_rate:
    summary: Changes this world's tick rate.
    primary: hz
    args: {hz: {type: i32, minimum: 5, maximum: 120}}
    refusals: {not-moddable: A plugin may not change the tick rate.}
  get_tick_rate: {kind: query, summary: Returns the number of ticks per second., result: i32}

  load_scene:
    summary: Leaves all loaded scenes, and loads the given scene.
    primary: scene
    args:
      scene: &scene {type: name, refersTo: scene}
      entry: &entry {<<: *place, optional: true, summary: The entry at which the player arrives.}
      unload: {type: bool, default: true, summary: "If false, the old scene is held: it stays loaded, but hidden and paused."}
    refusals: &change_refusals
      no-such-scene: A hook chose a scene that the game does not have.
      no-such-entry: The scene has no such entry.
      cancelled: A hook cancelled the scene change.
  next_scene:
    summary: Loads the next scene. After the last scene, it ends the game.
    args: {entry: *entry}
    refusals: *change_refusals
  push_scene:
    summary: Loads a scene on top of the loaded scenes.
    primary: scene
    args:
      scene: *scene
      below: {type: name, enum: [run, pause, hide], default: pause, summary: "Whether the scenes below keep running, are paused or are hidden."}
      entry: *entry
    refusals: {<<: *change_refusals, already-loaded: The scene is already loaded.}
  pop_scene:
    summary: Leaves the top scene, and restores the scenes below it.
    refusals: {nothing-to-pop: No scene has been pushed., cancelled: A hook cancelled the scene change.}
  set_scene:
    summary: Shows, hides, pauses or resumes a loaded scene.
    primary: scene
    args: {scene: *scene, visible: {type: bool, optional: true}, paused: {type: bool, optional: true}}
    refusals: {not-loaded: The scene is not loaded.}
  end_game:
    summary: Ends the game, and loads the end scene or the menu.
    primary: outcome
    args: {outcome: {type: name, defines: outcome, optional: true, summary: "How the game ended, such as won or lost."}}
    refusals: *change_refusals
  in_scene: {kind: condition, summary: Whether a scene is loaded and not held., primary: scene, args: {scene: *scene}}
  get_stage:
    kind: query
    personal: true
    summary: Returns the current level, and how each loaded scene looks and sounds.
    result: value
  has_visited: {kind: condition, summary: Whether a scene has ever been entered in this game., primary: scene, args: {scene: *scene}}

  spawn:
    summary: Creates an instance of an archetype, by default in the scene where the actor is playing.
    primary: archetype
    args:
      archetype: {type: name, refersTo: archetype}
      id: {type: name, optional: true}
      at: &at {type: list, items: f64, optional: true}
      yaw: {type: f64, optional: true}
      place: {type: text, optional: true, summary: "The destination, as an entry, a zone, an entity or SCENE/NAME."}
      scene: {type: name, refersTo: scene, optional: true}
      set: {type: value, optional: true, schema: {type: object}}
    result: entity
    refusals: &place_refusals
      no-such-place: The place or its scene does not exist.
      name-taken: The scene already has an entity with this name.
      bad-value: A position, name or field is not valid.
      cancelled: A hook cancelled the action.
  despawn:
    summary: Destroys an entity and its children.
    primary: target
    args: {target: &self {type: entity, default: self}}
    refusals: {not-allowed: The target is the world or a scene.}
  teleport:
    summary: Moves an entity immediately. An entity that belongs to the world can only move within its current scene.
    primary: place
    args:
      place: {type: text, optional: true, summary: "The destination, as an entry, a zone, an entity or SCENE/NAME."}
      target: {type: entity, default: actor}
      at: *at
      yaw: {type: f64, optional: true}
      scene: {type: name, refersTo: scene, optional: true}
    refusals: {<<: *place_refusals, not-allowed: The target cannot move to that scene.}
  interact:
    summary: Interacts with an instance. The instance gives its items, and the event `interact` is emitted.
    player: true
    primary: target
    args: {target: entity}
    refusals:
      out-of-reach: The target is hidden, or its scene is not running.
      cancelled: A hook cancelled the interaction.
  set_solid:
    summary: Sets whether an instance blocks movement.
    primary: solid
    args: {solid: {type: bool, default: true}, target: *self}
    refusals: &instance_refusals {not-an-instance: The target is not an instance made from content.}
  show: {summary: Makes an instance visible., primary: target, args: {target: *self}, refusals: *instance_refusals}
  hide:
    summary: Hides an instance. A hidden instance cannot be interacted with or entered.
    primary: target
    args: {target: *self}
    refusals: *instance_refusals
  play_clip:
    summary: >-
      Plays an animation clip of an instance's sprite or archetype. `swing` plays `swing-left` and so on, by the way the
      instance faces.
    primary: clip
    args: {clip: name, target: *self}
    refusals: {<<: *instance_refusals, no-such-clip: Neither the target's sprite nor its archetype has the clip.}
  stop_clip:
    summary: Stops an instance's clip, so that its walking and standing clips play again.
    primary: target
    args: {target: *self}
    refusals: *instance_refusals
  set_talk:
    summary: Sets the dialogue that starts when someone interacts with an instance. With no dialogue, it removes the current one.
    primary: dialogue
    args: {dialogue: {type: name, optional: true}, target: *self}
    refusals: {<<: *instance_refusals, no-such-dialogue: The game has no such dialogue.}
  set_component:
    summary: Adds a component to an entity, or sets some of its fields. With `remove`, it removes the component.
    primary: component
    rest: fields
    args:
      component: text
      target: *self
      remove: {type: bool, default: false}
      fields: {type: value, optional: true, schema: {type: object}}
    refusals:
      no-such-component: No kit declares the component.
      bad-value: A field is unknown or has an invalid value, or the change conflicts with another component.
  exists: {kind: condition, summary: Whether a living entity has this name., primary: name, args: {name: text}}
  has_tag: {kind: condition, summary: Whether an instance has a tag., primary: tag, args: {tag: name, target: *self}}
  in_zone:
    kind: condition
    summary: Whether an entity is inside a zone.
    primary: zone
    args: {zone: entity, target: {type: entity, default: actor}}

  set_state:
    summary: Sets values by path. A path with no dot is a field of `self`.
    primary: values
    rest: values
    args: &assignments
      values: &values {type: value, schema: {type: object, minProperties: 1}}
      target: {type: entity, optional: true, summary: The entity to use instead of `self`.}
    refusals: &path_refusals
      no-such-path: The entity or component in a path does not exist.
      bad-value: A value is not valid for its field.
  add_state:
    summary: Adds to numbers by path. A path with no dot is a field of `self`.
    primary: values
    rest: values
    args: *assignments
    refusals: *path_refusals
  enable_script: {summary: Enables a script., primary: script, args: {script: &script {type: name, refersTo: script}}}
  disable_script: {summary: Disables a script., primary: script, args: {script: *script}}
  call:
    summary: Runs the rules of a script that have no `when`. Returns true if no action was refused.
    primary: script
    rest: with
    args:
      script: *script
      target: {type: entity, optional: true, summary: "The script's `self`. The default is the entity that the script is `on`, or the caller's `self`."}
      with: {type: value, optional: true, schema: {type: object}}
    result: bool
    refusals: {not-callable: "The script has no rule without a `when`, or scripts have called each other too deeply or too often.", bad-value: The script has no such parameter.}
  emit:
    summary: Emits an event with the given fields.
    primary: event
    rest: data
    args: {event: text, data: {type: value, optional: true, schema: {type: object}}}
    refusals: {no-such-event: The event is unknown or internal., bad-value: A field is unknown or has an invalid value.}
  notify:
    summary: Shows a message to the player. `text` is a text key or a literal string.
    primary: text
    args: {text: text, to: {type: entity, optional: true, summary: Who sees the message. The default is the actor.}}
  get_text:
    kind: query
    personal: true
    summary: Returns a text in the user's language, with its placeholders filled in. `text` is a text key or a literal string.
    primary: text
    args: {text: text}
    result: text
  get_translations:
    kind: query
    personal: true
    summary: Returns the user's language, the game's languages, and the game's translations of the built-in messages.
    result: value

  start_quest:
    summary: Makes a quest active.
    primary: quest
    args: {quest: &quest {type: name, refersTo: quest}}
    refusals: {already-started: The quest has already been started.}
  complete_quest: {summary: Completes an active quest., primary: quest, args: {quest: *quest}, refusals: &active {not-active: The quest is not active.}}
  fail_quest: {summary: Fails an active quest., primary: quest, args: {quest: *quest}, refusals: *active}
  set_quest:
    summary: Sets a quest to any status. A quest that becomes inactive loses its progress.
    args: {quest: *quest, status: {type: name, enum: *statuses}}
  advance_objective:
    summary: Adds progress to an objective. The quest is completed once all its required objectives are done.
    args: {quest: *quest, objective: name, by: {type: i32, default: 1, minimum: 1}}
    refusals: &objective_refusals {<<: *active, no-such-objective: The quest has no such objective.}
  complete_objective:
    summary: Completes an objective, by setting its progress to its full count.
    args: {quest: *quest, objective: name}
    refusals: *objective_refusals
  quest_is:
    kind: condition
    summary: Whether a quest has the given status.
    primary: quest
    args: {quest: *quest, status: {type: name, enum: *statuses, default: active}}
  get_quests:
    kind: query
    personal: true
    summary: Returns the quests that have been started, with their text in the user's language.
    result:
      type: list
      fields:
        id: name
        status: name
        title: text
        text: text
        objectives: {type: list, fields: {id: name, text: text, progress: i32, count: i32, done: bool}}

  patch_data:
    summary: Merges values into a document, for this world only.
    args: {target: &document {type: text, summary: "The document, as KIND/ID."}, merge: *values}
    refusals: &data_refusals
      no-such-document: The content kind, document or kit does not exist.
      bad-data: The change would give the game an error, or a plugin tried to change something that is not moddable.
  add_data:
    summary: Adds a document, for this world only.
    args: {target: *document, data: {type: value, schema: {type: object}}}
    refusals: *data_refusals
  remove_data: {summary: "Removes a document, for this world only.", primary: target, args: {target: *document}, refusals: *data_refusals}
  set_config:
    summary: Merges values into a kit's config, for this world only.
    rest: config
    args: {kit: text, config: *values}
    refusals: *data_refusals
  set_setting:
    summary: Changes the user's settings. Null resets a setting to its default.
    player: true
    primary: values
    rest: values
    args: {values: *values}
    refusals: {no-such-setting: The game does not declare the setting., bad-value: The value is not valid for the setting.}
  get_save_label: {kind: query, personal: true, summary: Returns the label that a save made now would have., result: text}
  get_settings: {kind: query, personal: true, summary: Returns the user's settings., result: value}

services:
  rules:
    summary: >-
      Compiles and runs the rule language for other kits; each compile function returns an id that is valid in every world
      of the game. The code is compiled, and its errors are reported, after every kit has compiled.
    functions:
      scope:
        summary: >-
          Declares where code will run: `on` is as in a script, and `locals` names the values that `with` will pass. When
          `when` triggers, the engine calls `callback`, a service function "KIT.SERVICE.FUNCTION" that is marked `callback`
          and takes {token: u32, self: entity, actor: entity, serial: i64}.
        compile: true
        args: {on: value, when: value, locals: {type: list, items: text}, callback: text, token: u32, everywhere: bool}
        result: u32
      conditions: {summary: "Compiles conditions, written as under `if`. Null always holds.", compile: true, args: {scope: u32, source: value}, result: u32}
      actions:
        summary: Compiles actions, written as under `then`. `key` identifies them in saves while they wait on a `delay`.
        compile: true
        args: {scope: u32, source: value, key: text}
        result: u32
      expression: {summary: Compiles a value that may contain `=` expressions., compile: true, args: {scope: u32, source: value}, result: u32}
      query:
        summary: >-
          Compiles a call to a query or condition for `evaluate`, which returns null if the verb refuses. The verb may be
          `personal`, and the caller must then keep the result out of state.
        compile: true
        args: {scope: u32, source: value}
        result: u32
      test:
        summary: Returns whether compiled conditions hold. `self` defaults to the world, and `actor` to the call's actor.
        args: &running {code: u32, self: entity, actor: entity, with: {type: list, items: value}}
        result: bool
        refusals: &code_refusals {no-such-code: "`code` or `scope` is not an id of the kind that this function needs."}
      run:
        summary: >-
          Runs compiled actions; a refused action is reported in the result, and earlier actions are not undone. With
          `asPlayer`, verbs for players are called with this call's origin and sender, so their limits apply.
        args: {code: u32, self: entity, actor: entity, with: {type: list, items: value}, asPlayer: bool}
        result: {fields: {finished: bool, code: name, message: text}}
        refusals: *code_refusals
      evaluate: {args: *running, result: value, refusals: {<<: *code_refusals, bad-value: The value could not be evaluated.}, summary: Returns the value of a compiled expression or query.}
      select:
        summary: Returns the entities that a scope is `on`, in query order. For a scope with no `on`, it returns the world.
        args: {scope: u32}
        result: {type: list, items: entity}
        refusals: *code_refusals
      applies:
        summary: Whether a scope is `on` an entity, whichever scene the entity is in.
        args: {scope: u32, entity: entity}
        result: bool
        refusals: *code_refusals
  text:
    summary: Checks texts, and fills them in for the user's language.
    functions:
      check: {summary: "Checks a text key or a literal string and its placeholders, and returns an id for `fill`.", compile: true, args: {scope: u32, source: value}, result: u32}
      fill:
        summary: Works like `resolve`, for an id from `check`. The placeholders can use the scope's locals.
        args: *running
        result: text
        refusals: *code_refusals
      resolve:
        summary: Works like `get_text`. The result depends on the user's language, so it must not be stored.
        args: {text: text, self: entity, actor: entity}
        result: text
  instances:
    summary: Adds kinds of archetype and scene content, and lists the instances that documents place.
    functions:
      add_kind:
        summary: >-
          Registers a `kind` of archetype. `factory` is empty, or a callback that takes {entity: entity, archetype: name},
          runs once the instance has its components and fields, and cannot refuse.
        compile: true
        args: {kind: name, factory: text}
      add_to_scene:
        summary: >-
          Adds {instances, entries, zones, assets}, written as in a scene's document, to a scene, or to "main" in a game
          with no scenes. An instance may have a `number` above 0, which identifies it in saves wherever it moves.
        compile: true
        args: {scene: name, content: value}
      authored:
        summary: >-
          Returns the instances that the scenes' documents, and then the world's, place with `at`, whose source location is
          kept for diagnostics. The world's instances have no `scene`, or "main" in a game with no scenes.
        compile: true
        result: {type: list, fields: {scene: name, archetype: name, x: f64, y: f64, at: value}}
      with_component:
        summary: >-
          For a kit's `finish`, returns each instance that has the component KIT.NAME, and each such archetype with no
          instance. Each comes with the `fields` that content sets, all its `components`, and the component's `source` for
          diagnostics.
        compile: true
        args: {component: text}
        result: {type: list, fields: {fields: value, components: {type: list, items: name}, source: value}}
  archetypes:
    summary: Describes the game's archetypes, for a kit that is compiling. Each list is sorted by id.
    functions:
      list:
        summary: >-
          Returns every archetype. `values` maps those of `keys` that the archetype has, such as keys that the caller adds
          with `extends`, to values that keep their source location.
        compile: true
        args: {keys: {type: list, items: text}}
        result: {type: list, fields: {id: name, kind: name, values: value}}
      with_component:
        summary: Returns the archetypes that list a component under `components`, by its bare name or as KIT.NAME.
        compile: true
        args: {kit: text, component: text}
        result: {type: list, items: name}
  space:
    summary: Finds scenes and places, and moves entities so that zones detect them.
    functions:
      scene_of:
        summary: Returns the scene that an entity is in. For an entity that belongs to the world, that is the current level, or none.
        args: {entity: entity}
        result: entity
      move:
        summary: Sets a transform's x and y, and emits zone events immediately. It runs no hook.
        args: {entity: entity, x: f64, y: f64}
        refusals: {bad-value: "The entity has been destroyed, or the position is not finite."}
      locate:
        summary: Finds a place as `teleport` does, starting from a scene.
        args: {place: text, scene: entity}
        result: {fields: {scene: entity, x: f64, y: f64}}
        refusals: {no-such-place: The place does not exist.}

shows:
  stage: {query: get_stage, on: [scene-entered, scene-left, setting-change]}
  text: {query: get_translations, on: [setting-change]}
saveLabel: get_save_label

systems:
  tick_rules: {phase: update, summary: Runs the rules that have the trigger `tick` or `every`.}
  zones: {phase: post-physics, summary: Detects the entities that have entered or left zones.}

resources:
  quests: {query: get_quests}

prompts:
  make_quest:
    summary: Make a quest with the rules that advance it, and play it through.
    args:
      goal: {summary: What the player must do.}
      reward: {summary: What the player gets., default: something that suits this game}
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
      name: {summary: The scene's name.}
      contents: {summary: What the scene contains., default: whatever suits this game}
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
  bad-expression: The expression after `=` cannot be parsed.
  unknown-path: A path refers to something that the game does not have.
  unknown-entity: No instance has that name.
  unknown-place: No entry, zone or instance has that name.
  unknown-clip: Neither the archetype nor its sprite has the clip.
  unknown-setting: No setting has that name.
  unknown-kind: No kit in the game provides that `kind` of archetype.
  unknown-tag: "A warning: nothing has the tag."
  shadowed-name: "A warning: a rule writes a field of `self` that has the same name as a `let` value."
  unknown-text: "A warning: no language has the text key."
  missing-translation: "A warning: one language is missing a text key that another language has."
  placeholder-mismatch: "A warning: a translation has different placeholders from the text in the game's own language."
  bad-plural: "A warning: a plural cannot be parsed, has a form that its language never uses, or is in an unknown language."
  missing-plural-form: "A warning: a plural is missing a category that its language needs."
  unfilled-slot: "A warning: the config's `assets` does not fill an asset slot."
  unknown-name: A quest has no such objective. As a warning, a clip or role is misspelt, or a path is compared with a value that it never has.
  unreached-scene: "A warning: nothing leads to the scene."
  missing-start: "A warning: `sceneFlow` does not say where play begins."
  literal-path: "A warning: a string looks like a path, but does not start with `=`."
  unwatched-path: "A warning: a kit changes the field directly, so a `state` trigger will miss the change."
  migration-failed: "A warning on loading a save: one of a migration's actions was refused."
  moved: "A warning on loading a save: an entity's scene no longer exists, so the entity was moved."
  rename-blocked: "A warning on loading a save: the save already has the instance or variable that a migration renames to."
  rule-failed: "A warning during play: a rule could not be run as written."
  script-stopped: "A warning during play: a plugin's script exceeded a limit, and was stopped."
  unfit-content: "A warning during play: a value from content could not be applied."
