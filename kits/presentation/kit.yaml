id: presentation
version: 1.1.0
summary: Sprites, sounds, music, UI panels and a theme, for a viewport to show.
library: presentation
abi: "1.1"
requires: {game.engine: "^1.0"}
provides: {view.sprites: 1, view.sounds: 1, view.camera: 1, view.volume: 1, view.panels: 1, view.music: 1, view.theme: 1, view.options: 1}
tolerant: true

config:
  keys:
    tilesAcross: {type: number, minimum: 1, maximum: 4096, default: 20, description: "How much of a level the camera shows, in tiles across."}
    tileSize: {type: integer, minimum: 1, maximum: 4096, default: 16, description: The size of a tile in pixels of art. It is also the default size of a sprite.}
    lookAhead: {type: number, minimum: 0, maximum: 10, default: 0, description: "How far the camera leads the player, in seconds of the player's motion."}

content:
  sprite:
    summary: A still or animated picture. With `file`, the sprite is imported from an Aseprite sheet.
    folder: sprites
    importer: presentation_importer
    schema:
      keys:
        file: {type: string, minLength: 1, description: "The JSON file of an Aseprite sheet, relative to this document's folder."}
        size:
          description: The sprite's [width, height] in pixels. The default is one tile.
          type: array
          items: &side {type: integer, minimum: 1, maximum: 4096}
          minItems: 2
          maxItems: 2
        width: *side
        height: *side
        <<: &animation
          <<: &picture
            image: {type: string, refersTo: asset, description: The image asset or sprite sheet to draw from.}
            cell: &corner
              description: The [column, row] of a cell in the sheet. Each cell has the sprite's size.
              type: array
              items: &pixel {type: integer, minimum: 0, maximum: 100000}
              minItems: 2
              maxItems: 2
            at: {<<: *corner, description: "The [x, y] of a cell in the sheet, in pixels. Use it instead of `cell`."}
            flip: {type: boolean, description: Whether the picture is mirrored horizontally.}
            durationTicks: {type: integer, minimum: 1, maximum: 1000000, description: "How long each frame shows, in ticks. The default is 6."}
            durationMs: {type: number, minimum: 1, maximum: 1000000, description: "How long each frame shows, in milliseconds. Use it instead of `durationTicks`."}
            layers: {type: array, items: {$ref: "#/definitions/layer"}, description: "The rectangles, circles and images that make up the picture, bottom first."}
          count: {type: integer, minimum: 1, maximum: 1024, description: "Animates a strip of this many cells, from left to right."}
          frames: {type: array, minItems: 1, items: {$ref: "#/definitions/frame"}, description: "The frames of the animation, in order."}
          loop: {type: boolean, description: Whether the animation loops. The default is true.}
        clips:
          description: Animations by name. Each is a list of frames, or a map with animation keys like the sprite's.
          type: object
          additionalProperties:
            type: [object, array]
            minItems: 1
            items: {$ref: "#/definitions/frame"}
            keys:
              <<: *animation
              sameAs: {type: string, description: The name of another clip. This clip plays that clip's frames.}
        defaultClip: {type: string, description: The clip that plays when no other clip does.}
        strokes:
          description: The lines that draw an entity made of points, such as a fence, bottom first.
          type: array
          minItems: 1
          items:
            keys:
              width: {type: number, exclusiveMinimum: 0, description: The line's width in tiles. The default is the entity's own width plus the margins.}
              margin: {type: number, description: "Extra width on each side of the line, in tiles."}
              color: {type: string, mentions: color, description: The line's CSS colour.}
              src: {type: string, refersTo: asset, description: An image asset that fills the line.}
              repeat: {type: number, minimum: 0.01, description: How many tiles the image covers before it repeats. The default is 1.}
              dash: {type: array, items: {type: number, minimum: 0}, description: "The lengths of the dashes and the gaps in turn, in tiles."}
      definitions:
        frame:
          description: One frame's picture. In a clip it can also be the index of one of the sprite's own frames, from 0.
          type: [object, integer]
          minimum: 0
          keys: *picture
        layer:
          keys:
            type: {enum: [rect, circle, image], description: The type of layer. By default it is inferred from the other keys.}
            x: {type: number}
            y: {type: number}
            width: &length {type: number, minimum: 0}
            height: *length
            radius: *length
            color: {type: string, mentions: color, description: The shape's CSS colour.}
            src: {type: string, refersTo: asset}
            crop: &crop {description: "The part of the image to use, as [x, y, width, height] in pixels.", type: array, items: *pixel, minItems: 4, maxItems: 4}
            flip: {type: boolean}
  sound:
    summary: An audio file, or a tone that the viewport synthesises.
    folder: sounds
    schema:
      keys:
        src: {type: string, refersTo: asset, description: "The audio asset. If it is set, no tone is played."}
        gain: {type: number, minimum: 0, maximum: 1, description: The sound's volume. The default is 1 for a file and 0.3 for a tone.}
        pitch: {type: number, minimum: 0.05, maximum: 16, description: "The playback speed, where 2 is an octave higher. The default is 1."}
        pitchVariation: {type: number, minimum: 0, maximum: 0.5, description: "Each time the sound plays, its pitch is raised or lowered at random by up to this fraction."}
        wave: {enum: [sine, square, sawtooth, triangle, noise], default: sine}
        frequency: {type: number, minimum: 1, maximum: 20000, default: 440, description: The tone's frequency in hertz.}
        duration: {type: number, exclusiveMinimum: 0, maximum: 60, default: 0.1, description: The tone's length in seconds.}
        slide: {type: number, minimum: -20000, maximum: 20000, default: 0, description: How many hertz the tone rises by its end.}
  theme:
    summary: The fonts, colours and frames of panels, notices and touch buttons.
    file: theme
    schema:
      keys:
        font: {type: string, refersTo: asset, description: "The font asset, a .woff2, .woff, .ttf or .otf file."}
        headingFont: {type: string, refersTo: asset, description: The font asset for titles and headings. The default is `font`.}
        fontPixels: {type: integer, minimum: 4, maximum: 64, description: The size in pixels that a pixel font was designed for. Text is then always an integer multiple of that size.}
        scale: {type: number, minimum: 0.5, maximum: 3, description: Multiplies the size of text and frames. The default is 1.}
        colors:
          description: The theme's CSS colours.
          keys:
            text: {<<: &color {type: string, mentions: color}, description: The colour of all text that has no colour of its own.}
            heading: {<<: *color, description: The colour of titles and headings. The default is `focus`.}
            muted: {<<: *color, description: "The colour of muted labels, and of a button's `detail`."}
            plainText: {<<: *color, description: The colour of text in plain panels. The default is `text`.}
            outline: {<<: *color, description: "The colour of the outline around boxes, and around text in plain panels."}
            panel: {<<: *color, description: A panel's background colour.}
            edge: {<<: *color, description: A panel's border colour.}
            button: {<<: *color, description: A button's background colour.}
            buttonText: {<<: *color, description: The colour of a button's text. The default is `text`.}
            buttonHover: {<<: *color, description: The background colour of a button that is under the pointer or has the focus.}
            focus: {<<: *color, description: The colour of the ring around the button that has the focus.}
            selected: {<<: *color, description: The border colour of a selected button.}
            bar: {<<: *color, description: The colour of a bar that has no colour of its own. The default is `focus`.}
            track: {<<: *color, description: The colour of the empty part of a bar.}
            notice: {<<: *color, description: A notice's background colour.}
            noticeText: {<<: *color, description: The colour of a notice's text.}
            refusal: {<<: *color, description: The background colour of a notice that reports a refusal.}
        frames:
          description: Nine-slice frames for panels, notices and buttons.
          keys:
            panel:
              <<: &frame {type: object, additionalProperties: false, required: [image, slice]}
              description: The frame of panels with the style `box`, and of the built-in dialogs.
              properties: &nine_slice
                <<: &part_of_image
                  image: {type: string, refersTo: asset}
                  crop: *crop
                slice: &sides
                  description: The border's width in image pixels, as one number, [vertical, horizontal] or [top, right, bottom, left].
                  type: [integer, array]
                  minimum: 0
                  maximum: 4096
                  items: {type: integer, minimum: 0, maximum: 4096}
                  minItems: 2
                  maxItems: 4
                padding: {<<: *sides, description: "The space from the outer edge to the content, in the same format as `slice`. The default is `slice`."}
                scale: {type: number, minimum: 0.01, maximum: 16, description: Multiplies the size at which the image is drawn. The default is 1.}
                repeat: {type: boolean, description: Whether the edges and the middle are tiled. By default they are stretched.}
            notice: {<<: *frame, description: The frame of notices. By default they have none., properties: *nine_slice}
            button:
              <<: *frame
              properties:
                <<: *nine_slice
                hover: &state {minProperties: 1, keys: *part_of_image}
                focus: *state
                pressed: *state
                selected: *state
                disabled: *state
            touch:
              <<: *frame
              description: The frame of touch buttons. The default is the frame of `button`.
              properties: {<<: *nine_slice, pressed: *state}
  panel:
    summary: A UI panel of labels, bars, lists and buttons, for a scene's `ui` or the HUD.
    folder: panels
    schema:
      keys:
        title: {type: string}
        anchor:
          description: Where the panel is on the screen.
          enum: [top-left, top, top-right, left, center, right, bottom-left, bottom, bottom-right]
          default: center
        style: {enum: [box, plain], default: box}
        modal: {type: boolean, default: false, description: "Whether the panel takes the focus, and blocks play and the panels beneath it."}
        hud: {type: boolean, default: false, description: Whether every level shows the panel.}
        order: {type: integer, default: 0, description: The panel's place among the HUD's panels. The lowest number comes first.}
        back: {description: The actions that run when the player goes back from the panel.}
        <<: &part
          if: {description: Conditions that must hold for this to be shown.}
          with:
            description: Gives names to query results and values. In a list of such maps, each map can use the names before it.
            type: [object, array]
            items: {type: object}
          key: {description: "A value that identifies the buttons here, so that a late press on replaced buttons is refused. A list has one for each row."}
        items: &items {type: array, items: {$ref: "#/definitions/item"}}
      definitions:
        item:
          description: A string, or a map with one of the keys label, bar, button, slider, toggle, row, column, grid, list and progress.
          type: [string, object]
          keys:
            <<: *part
            label: {type: string}
            style: {enum: [title, heading, normal, muted]}
            sprite:
              description: "A sprite's id, or {KIND: ID} for the sprite of that document."
              type: [string, object]
              minProperties: 1
              maxProperties: 1
            bar: {type: string}
            value: {type: [number, string]}
            max: {type: [number, string]}
            color: {type: string, mentions: color}
            button: {type: string}
            id: {type: string, minLength: 1, description: The button's id. The default is its text as written.}
            detail: {type: string}
            enabled: {description: Conditions that must hold for the item to be usable.}
            selected: {description: "Conditions under which a button is shown as selected, or a toggle as on."}
            then: {description: "The actions that run when a button is pressed, or a slider or toggle changes."}
            confirm: {type: string, description: A question that the player must confirm before the button is pressed.}
            slider: {type: string}
            min: {type: [number, string]}
            step: {type: number, exclusiveMinimum: 0, description: The slider's step. The default is a twentieth of its range.}
            toggle: {type: string}
            setting: {type: string, minLength: 1, description: The setting that a slider or a toggle shows and changes.}
            row: *items
            column: *items
            grid: *items
            columns: {type: integer, minimum: 1, maximum: 64}
            list: {description: "The source of the rows, which is a query, a path or a literal list."}
            as: {type: string, description: The name by which items refer to the current row. The default is `row`.}
            items: *items
            empty: *items
            progress: {const: true}
extends:
  game.engine.scene:
    music:
      description: The scene's music, as a sound's id or {sound, fade}. With no sound, the scene has no music.
      type: [string, object]
      refersTo: sound
      keys:
        sound: {type: string, refersTo: sound}
        fade: {type: number, minimum: 0, maximum: 60, description: The length of the cross-fade in seconds. The default is 1.}
moddable:
  [config, sprite, sound, theme, panel, look, play_sound, play_music, stop_music, set_sprite, leave_panel, before-button-press]

components:
  look:
    summary: An entity's own sprite, which overrides any other.
    fields: {sprite: {type: name, refersTo: sprite, path: spriteRef}}
    shows: {sprite: sprite}
  music:
    summary: On the world. Holds what `play_music` or `stop_music` chose instead of the scene's music.
    fields:
      sound: {type: name, refersTo: sound}
      fade: &fade {type: f64, default: 1, minimum: 0, maximum: 60, summary: The length of the fade in seconds.}
      scene: {type: name, refersTo: scene, summary: The scene whose music is overridden.}

listens: [scene-left]
events:
  sound-play:
    summary: Tells the viewport to play a sound.
    fields:
      sound: &sound {type: name, refersTo: sound}
      actor: entity
      pitch: &pitch {type: f64, default: 1, minimum: 0.05, maximum: 16, summary: Multiplies the sound's own pitch.}
      gain: &gain {type: f64, default: 1, minimum: 0, maximum: 4, summary: Multiplies the sound's own gain.}
    shows: sound
  sprite-change: {summary: An entity's own sprite was set or removed., fields: {entity: entity, sprite: name}}
  button-press:
    summary: A button was pressed. If `button` is `back`, the actor went back from the panel.
    fields: &press {panel: &panel {type: name, refersTo: panel}, button: name, key: text, actor: entity}
  options-request:
    summary: Tells the viewport to open the options menu, or with `controls` the list of bindings.
    fields: {to: entity, controls: bool}
    shows: options
hooks:
  before-button-press: {summary: "Runs before a button is pressed, and can cancel the press.", fields: *press}

verbs:
  play_sound: {summary: "Plays a sound once, by emitting `sound-play`.", primary: sound, args: {sound: *sound, pitch: *pitch, gain: *gain}}
  play_music:
    summary: Cross-fades to a looping sound. With no sound, it returns to the scene's music.
    primary: sound
    args: {sound: {type: name, refersTo: sound, optional: true}, fade: *fade}
  stop_music: {summary: Fades the music out., primary: fade, args: {fade: *fade}}
  set_sprite:
    summary: Sets an entity's own sprite. With no sprite, it removes the override.
    primary: sprite
    args: {sprite: {type: name, refersTo: sprite, optional: true}, target: {type: entity, default: self}}
  press_button:
    summary: >-
      Presses a button on a panel that the actor can see, and runs its actions as a player. A refused action does not undo
      earlier ones.
    player: true
    args:
      panel: *panel
      key: {type: text, summary: "The button's key, from `get_panels`."}
      value: {type: value, optional: true, summary: "A number for a slider, or a boolean for a toggle."}
    result: &outcome {fields: {finished: bool, code: name, message: text}}
    refusals:
      <<: &panel_refusals
        not-shown: The panel is not shown to the actor.
        covered: The panel is beneath a modal panel, or its scene is paused beneath another scene.
        no-such-button: The button or its row does not exist, or the panel has no `back`.
        too-deep: A button's actions tried to press a button.
        cancelled: A hook cancelled the press.
      disabled: The button is not enabled.
      bad-value: A slider was not given a number, or a toggle was not given a boolean.
  leave_panel:
    summary: Goes back from a panel. It runs the panel's `back` actions as `press_button` runs a button's.
    player: true
    primary: panel
    args: {panel: *panel}
    result: *outcome
    refusals: *panel_refusals
  show_options: {summary: Opens the built-in options menu for the actor., player: true}
  show_controls: {summary: Opens the built-in menu in which the actor can rebind keys and buttons., player: true}
  get_options:
    kind: query
    personal: true
    summary: Returns the user's settings, and how a menu can offer the game's own settings.
    result: value
  in_modal_panel: {kind: condition, summary: Whether a modal panel is shown to the actor.}
  get_panels:
    kind: query
    personal: true
    player: true
    summary: Returns the panels that are shown to the actor, bottom first.
    result: value
  get_sprites: {kind: query, summary: "Returns every sprite by id, with shorthand expanded.", result: value}
  get_sounds: {kind: query, summary: Returns every sound by id., result: value}
  get_camera: {kind: query, summary: Returns the config that sets how much of a level the camera shows., result: {fields: {tilesAcross: f64, tileSize: i32, lookAhead: f64}}}
  get_volume: {kind: query, personal: true, summary: "Returns the user's `volume` setting, from 0 to 1.", result: f64}
  get_music:
    kind: query
    personal: true
    summary: Returns the current music, if any, and the user's `musicVolume` setting.
    result: {fields: {sound: name, fade: f64, volume: f64}}
  get_theme: {kind: query, summary: "Returns the theme, with shorthand expanded.", result: value}
  check_images:
    kind: query
    summary: Warns about each cell or crop that is outside its image, and returns whether all fit. `kithost check` calls it.
    args: {sizes: {type: value, summary: "The [width, height] of each image, by asset."}}
    result: bool

shows:
  sprites: {query: get_sprites, on: [data-change]}
  sounds: {query: get_sounds, on: [data-change]}
  camera: {query: get_camera}
  volume: {query: get_volume, on: [setting-change]}
  music: {query: get_music}
  theme: {query: get_theme, on: [data-change]}
  panels: {query: get_panels}
  options: {query: get_options, on: [setting-change, data-change]}

resources:
  panels: {query: get_panels}

diagnostics:
  dangling-reference: A sprite, clip, sound, panel or image that is named does not exist.
  no-such-frame: A clip or an Aseprite tag names a frame after the last one.
  outside-image: "A warning from `check`: a cell, a strip or a crop extends outside its image."
  bad-sheet: An Aseprite sheet cannot be read, or is in the wrong folder.
  unread-feature: "A warning: an Aseprite sheet uses a feature that is ignored."
  conflicting-keys: Two keys contradict each other, or cannot be used together.
  unknown-field: A panel reads a field that the query's result does not have.
  not-allowed: What a button does would depend on the user's language or settings.
  duplicate-id: Two buttons of one panel have the same id.
  duplicate-name: Two values in one panel have the same name.
  unused-panel: "A warning: no scene shows the panel, and it is not in the HUD."
