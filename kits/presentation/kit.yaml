id: presentation
version: 1.1.0
summary: Sprites, sounds, music, panels and a theme, for a view to show.
library: presentation
abi: "1.1"
requires: {game.engine: "^1.0"}
provides: {view.sprites: 1, view.sounds: 1, view.camera: 1, view.volume: 1, view.panels: 1, view.music: 1, view.theme: 1, view.options: 1}
tolerant: true

config:
  keys:
    tilesAcross: {type: number, minimum: 1, maximum: 4096, default: 20, description: How much of a level the camera shows.}
    tileSize: {type: integer, minimum: 1, maximum: 4096, default: 16, description: The pixels of art to a tile.}
    lookAhead: {type: number, minimum: 0, maximum: 10, default: 0, description: The camera leads the player by so many seconds of their motion.}

content:
  sprite:
    summary: A picture, still or animated. With `file`, it is imported from an Aseprite sheet.
    folder: sprites
    importer: presentation_importer
    schema:
      keys:
        file: {type: string, minLength: 1, description: "An Aseprite sheet's JSON file, from this document's folder."}
        size:
          description: "[width, height] in its own pixels. By default one tile."
          type: array
          items: &side {type: integer, minimum: 1, maximum: 4096}
          minItems: 2
          maxItems: 2
        width: *side
        height: *side
        <<: &animation
          <<: &picture
            image: {type: string, refersTo: asset, description: The sheet that cells are cut from.}
            cell: &corner
              description: "[column, row] of the sheet, in steps of the sprite's size."
              type: array
              items: &pixel {type: integer, minimum: 0, maximum: 100000}
              minItems: 2
              maxItems: 2
            at: {<<: *corner, description: "In place of `cell`, [x, y] in pixels."}
            flip: {type: boolean, description: Mirrors it from left to right.}
            durationTicks: {type: integer, minimum: 1, maximum: 1000000, description: Of each frame. By default 6.}
            durationMs: {type: number, minimum: 1, maximum: 1000000, description: "In place of `durationTicks`, in milliseconds."}
            layers: {type: array, items: {$ref: "#/definitions/layer"}, description: Lowest first.}
          count: {type: integer, minimum: 1, maximum: 1024, description: "Makes a strip of so many cells, from left to right."}
          frames: {type: array, minItems: 1, items: {$ref: "#/definitions/frame"}}
          loop: {type: boolean, description: By default true.}
        clips:
          description: "By name, each a list of frames or a map as the sprite itself is."
          type: object
          additionalProperties:
            type: [object, array]
            minItems: 1
            items: {$ref: "#/definitions/frame"}
            keys:
              <<: *animation
              sameAs: {type: string, description: Another clip whose frames it plays.}
        defaultClip: {type: string, description: The clip that plays when no other does.}
        strokes:
          description: How a thing that has points is drawn, lowest first.
          type: array
          minItems: 1
          items:
            keys:
              width: {type: number, exclusiveMinimum: 0, description: "In tiles. By default the thing's own, and its margins."}
              margin: {type: number, description: Added on each side.}
              color: {type: string, mentions: color, description: As CSS writes it.}
              src: {type: string, refersTo: asset, description: An image that fills it.}
              repeat: {type: number, minimum: 0.01, description: The tiles across that image. By default 1.}
              dash: {type: array, items: {type: number, minimum: 0}, description: "Lengths in tiles, drawn and left out in turn."}
      definitions:
        frame:
          description: "A picture, or in a clip the number of one of the sprite's own frames, from 0."
          type: [object, integer]
          minimum: 0
          keys: *picture
        layer:
          keys:
            type: {enum: [rect, circle, image], description: By default what its other keys suggest.}
            x: {type: number}
            y: {type: number}
            width: &length {type: number, minimum: 0}
            height: *length
            radius: *length
            color: {type: string, mentions: color, description: As CSS writes it.}
            src: {type: string, refersTo: asset}
            crop: &crop {description: "The part of the image, as [x, y, width, height].", type: array, items: *pixel, minItems: 4, maxItems: 4}
            flip: {type: boolean}
  sound:
    summary: A file, or a tone that the view makes.
    folder: sounds
    schema:
      keys:
        src: {type: string, refersTo: asset, description: It wins over the tone.}
        gain: {type: number, minimum: 0, maximum: 1, description: "By default 1 for a file, and 0.3 for a tone."}
        pitch: {type: number, minimum: 0.05, maximum: 16, description: It plays so many times as fast. By default 1.}
        pitchVariation: {type: number, minimum: 0, maximum: 0.5, description: "Each time it is played, the pitch is up to this fraction higher or lower."}
        wave: {enum: [sine, square, sawtooth, triangle, noise], default: sine}
        frequency: {type: number, minimum: 1, maximum: 20000, default: 440, description: In hertz.}
        duration: {type: number, exclusiveMinimum: 0, maximum: 60, default: 0.1, description: In seconds.}
        slide: {type: number, minimum: -20000, maximum: 20000, default: 0, description: The hertz gained by the end.}
  theme:
    summary: The font, colours and frames of panels, notices and touch buttons.
    file: theme
    schema:
      keys:
        font: {type: string, refersTo: asset, description: "A .woff2, .woff, .ttf or .otf file."}
        headingFont: {type: string, refersTo: asset, description: For titles and headings. By default `font`.}
        fontPixels: {type: integer, minimum: 4, maximum: 64, description: "The size that a pixel font was drawn for. Text is then always a whole multiple of it."}
        scale: {type: number, minimum: 0.5, maximum: 3, description: Makes text and frames so many times as large. By default 1.}
        colors:
          description: Each as CSS writes it.
          keys:
            text: {<<: &color {type: string, mentions: color}, description: "All text that has no colour of its own."}
            heading: {<<: *color, description: "Titles and headings. By default `focus`."}
            muted: {<<: *color, description: "Muted labels and buttons' details."}
            plainText: {<<: *color, description: "Text in plain panels. By default `text`."}
            outline: {<<: *color, description: "Round boxes and plain panels' text."}
            panel: {<<: *color, description: "A panel's background."}
            edge: {<<: *color, description: "A panel's border."}
            button: {<<: *color, description: "A button's background."}
            buttonText: {<<: *color, description: "By default `text`."}
            buttonHover: {<<: *color, description: "The background of a button under the pointer or with the focus."}
            focus: {<<: *color, description: "The ring round the button that has the focus."}
            selected: {<<: *color, description: "The border of a selected button."}
            bar: {<<: *color, description: "A bar that has no colour of its own. By default `focus`."}
            track: {<<: *color, description: "The empty part of a bar."}
            notice: {<<: *color, description: "A notice's background."}
            noticeText: {<<: *color, description: "A notice's text."}
            refusal: {<<: *color, description: "The background of a notice that tells of a refusal."}
        frames:
          keys:
            panel:
              <<: &frame {type: object, additionalProperties: false, required: [image, slice]}
              description: "For panels of the style `box`, and the built-in dialogs."
              properties: &nine_slice
                <<: &part_of_image
                  image: {type: string, refersTo: asset}
                  crop: *crop
                slice: &sides
                  description: "The border's width in pixels of the image: one number, [vertical, horizontal] or [top, right, bottom, left]."
                  type: [integer, array]
                  minimum: 0
                  maximum: 4096
                  items: {type: integer, minimum: 0, maximum: 4096}
                  minItems: 2
                  maxItems: 4
                padding: {<<: *sides, description: "From the outer edge to the content, written as `slice` is. By default the slice."}
                scale: {type: number, minimum: 0.01, maximum: 16, description: Draws the image so many times as large. By default 1.}
                repeat: {type: boolean, description: "Whether the edges and the middle are tiled. By default they are stretched."}
            notice: {<<: *frame, description: By default notices have no frame., properties: *nine_slice}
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
              description: For touch buttons. By default that of `button`.
              properties: {<<: *nine_slice, pressed: *state}
  panel:
    summary: Labels, bars, lists and buttons, for a scene's `ui` or the HUD.
    folder: panels
    schema:
      keys:
        title: {type: string}
        anchor:
          enum: [top-left, top, top-right, left, center, right, bottom-left, bottom, bottom-right]
          default: center
        style: {enum: [box, plain], default: box}
        modal: {type: boolean, default: false, description: Whether it takes the focus from all beneath it.}
        hud: {type: boolean, default: false, description: Whether every level shows it.}
        order: {type: integer, default: 0, description: "Among the HUD's panels, the lowest comes first."}
        back: {description: The actions for going back.}
        <<: &part
          if: {description: Unless this holds it is not shown.}
          with:
            description: "Names for queries' results and values. In a list of such maps, each can use those before it."
            type: [object, array]
            items: {type: object}
          key: {description: "Tells its buttons from those that were there before. For a list, each row's."}
        items: &items {type: array, items: {$ref: "#/definitions/item"}}
      definitions:
        item:
          description: "A text, or a map with one of label, bar, button, slider, toggle, row, column, grid, list and progress."
          type: [string, object]
          keys:
            <<: *part
            label: {type: string}
            style: {enum: [title, heading, normal, muted]}
            sprite:
              description: "A sprite, or {KIND: ID} for a document's own."
              type: [string, object]
              minProperties: 1
              maxProperties: 1
            bar: {type: string}
            value: {type: [number, string]}
            max: {type: [number, string]}
            color: {type: string, mentions: color}
            button: {type: string}
            id: {type: string, minLength: 1, description: By default its text as written.}
            detail: {type: string}
            enabled: {}
            selected: {}
            then: {}
            confirm: {type: string, description: A question that a view asks before it presses the button.}
            slider: {type: string}
            min: {type: [number, string]}
            step: {type: number, exclusiveMinimum: 0, description: By default a twentieth of the range.}
            toggle: {type: string}
            setting: {type: string, minLength: 1, description: The setting that a slider or a toggle shows and changes.}
            row: *items
            column: *items
            grid: *items
            columns: {type: integer, minimum: 1, maximum: 64}
            list: {description: "A query, a path or a list."}
            as: {type: string, description: "The name of each row. By default `row`."}
            items: *items
            empty: *items
            progress: {const: true}
extends:
  game.engine.scene:
    music:
      description: "A sound that loops, or {sound, fade}. With no sound, the scene is silent."
      type: [string, object]
      refersTo: sound
      keys:
        sound: {type: string, refersTo: sound}
        fade: {type: number, minimum: 0, maximum: 60, description: The seconds that the cross-fade takes. By default 1.}
moddable:
  [config, sprite, sound, theme, panel, look, play_sound, play_music, stop_music, set_sprite, leave_panel, before-button-press]

components:
  look:
    summary: An entity's own sprite, in place of any other.
    fields: {sprite: {type: name, refersTo: sprite, path: spriteRef}}
    shows: {sprite: sprite}
  music:
    summary: On the world. What `play_music` or `stop_music` has put in place of the scene's music.
    fields:
      sound: {type: name, refersTo: sound}
      fade: &fade {type: f64, default: 1, minimum: 0, maximum: 60, summary: The seconds that the fade takes.}
      scene: {type: name, refersTo: scene, summary: The scene whose music it replaces.}

listens: [scene-left]
events:
  sound-play:
    summary: A sound is to be heard.
    fields:
      sound: &sound {type: name, refersTo: sound}
      actor: entity
      pitch: &pitch {type: f64, default: 1, minimum: 0.05, maximum: 16, summary: Multiplies the sound's own pitch.}
      gain: &gain {type: f64, default: 1, minimum: 0, maximum: 4, summary: Multiplies the sound's own gain.}
    shows: sound
  sprite-change: {summary: An entity has been given its own sprite or has lost it., fields: {entity: entity, sprite: name}}
  button-press:
    summary: A button has been pressed, or with the button `back` the actor has gone back from a panel.
    fields: &press {panel: &panel {type: name, refersTo: panel}, button: name, key: text, actor: entity}
  options-request:
    summary: A view is to open its options, or with `controls` its list of bindings.
    fields: {to: entity, controls: bool}
    shows: options
hooks:
  before-button-press: {summary: Can refuse a press., fields: *press}

verbs:
  play_sound: {summary: Raises `sound-play`., primary: sound, args: {sound: *sound, pitch: *pitch, gain: *gain}}
  play_music:
    summary: Cross-fades to a sound that loops, or with no sound back to the scene's music.
    primary: sound
    args: {sound: {type: name, refersTo: sound, optional: true}, fade: *fade}
  stop_music: {summary: Fades the music out., primary: fade, args: {fade: *fade}}
  set_sprite:
    summary: Gives an entity its own sprite, or with none takes it away.
    primary: sprite
    args: {sprite: {type: name, refersTo: sprite, optional: true}, target: {type: entity, default: self}}
  press_button:
    summary: Runs a button's actions as a player, if a panel offers it to the actor. Those before a refused one stand.
    player: true
    args:
      panel: *panel
      key: {type: text, summary: As `get_panels` gives it.}
      value: {type: value, optional: true, summary: "A number for a slider, and true or false for a toggle."}
    result: &outcome {fields: {finished: bool, code: name, message: text}}
    refusals:
      <<: &panel_refusals
        not-shown: The actor is not shown this panel.
        covered: "It lies beneath a modal panel, or its scene is paused beneath another."
        no-such-button: "The button or its row is not there, or the panel has no `back`."
        too-deep: A button's actions tried to press a button.
        cancelled: A hook said no.
      disabled: The button is not enabled.
      bad-value: A slider or a toggle was not given its value.
  leave_panel:
    summary: Runs a panel's `back`, as `press_button` would.
    player: true
    primary: panel
    args: {panel: *panel}
    result: *outcome
    refusals: *panel_refusals
  show_options: {summary: Opens the page's options for the actor., player: true}
  show_controls: {summary: "Opens the page's list of bindings for the actor, who can change them there.", player: true}
  get_options:
    kind: query
    personal: true
    summary: "The user's settings, and how a menu can offer the game's own."
    result: value
  in_modal_panel: {kind: condition, summary: Whether the actor is shown a modal panel.}
  get_panels:
    kind: query
    personal: true
    player: true
    summary: The panels that the actor is shown, lowest first.
    result: value
  get_sprites: {kind: query, summary: "Every sprite by id, with its short forms written out.", result: value}
  get_sounds: {kind: query, summary: Every sound by id., result: value}
  get_camera: {kind: query, summary: How much of a level to show., result: {fields: {tilesAcross: f64, tileSize: i32, lookAhead: f64}}}
  get_volume: {kind: query, personal: true, summary: "The user's setting, from 0 to 1.", result: f64}
  get_music:
    kind: query
    personal: true
    summary: "The music that plays now, if any, and the user's setting `musicVolume`."
    result: {fields: {sound: name, fade: f64, volume: f64}}
  get_theme: {kind: query, summary: "The theme, with its short forms written out.", result: value}
  check_images:
    kind: query
    summary: For `kithost check`. Warns of each cell or crop outside its image, and gives whether all fit.
    args: {sizes: {type: value, summary: "By asset, [width, height]."}}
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
  dangling-reference: There is no such sprite, clip, sound, panel or image.
  no-such-frame: A clip or a tag names a frame past the last.
  outside-image: "A warning from `check`: a cell, a strip or a crop reaches outside its image."
  bad-sheet: An Aseprite sheet cannot be read, or is in the wrong folder.
  unread-feature: "A warning: part of an Aseprite sheet is not read."
  conflicting-keys: Two keys say different things.
  unknown-field: A query's result has no such field.
  not-allowed: A press would depend on the user's language or settings.
  duplicate-id: Two buttons of a panel share an id.
  duplicate-name: Two values of a panel share a name.
  unused-panel: "A warning: nothing shows the panel."
