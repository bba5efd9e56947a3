id: presentation
version: 1.1.0
summary: Sprites, sounds and panels, for a view to show.
library: presentation
abi: "1.0"
requires: {game.engine: "^1.0"}
provides: {view.sprites: 1, view.sounds: 1, view.camera: 1, view.volume: 1, view.panels: 1}
tolerant: true

config:
  type: object
  additionalProperties: false
  properties:
    tilesAcross: {type: number, minimum: 1, maximum: 4096, default: 20, description: How much of a level the camera shows.}
    tileSize: {type: integer, minimum: 1, maximum: 4096, default: 16, description: The pixels of art to a tile.}
    lookAhead: {type: number, minimum: 0, maximum: 10, default: 0, description: The camera leads the player by so many seconds of their motion.}

content:
  sprite:
    summary: A picture, still or animated.
    folder: sprites
    schema:
      type: object
      additionalProperties: false
      properties:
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
            additionalProperties: false
            properties: *animation
        strokes:
          description: How a thing that has points is drawn, lowest first.
          type: array
          minItems: 1
          items:
            type: object
            additionalProperties: false
            properties:
              width: {type: number, exclusiveMinimum: 0, description: "In tiles. By default the thing's own, and its margins."}
              margin: {type: number, description: Added on each side.}
              color: {type: string, description: As CSS writes it.}
              src: {type: string, refersTo: asset, description: An image that fills it.}
              repeat: {type: number, minimum: 0.01, description: The tiles across that image. By default 1.}
              dash: {type: array, items: {type: number, minimum: 0}, description: "Lengths in tiles, drawn and left out in turn."}
      definitions:
        frame:
          description: "A picture, or in a clip the number of one of the sprite's own frames, from 0."
          type: [object, integer]
          minimum: 0
          additionalProperties: false
          properties: *picture
        layer:
          type: object
          additionalProperties: false
          properties:
            type: {enum: [rect, circle, image], description: By default what its other keys suggest.}
            x: {type: number}
            y: {type: number}
            width: &length {type: number, minimum: 0}
            height: *length
            radius: *length
            color: {type: string, description: As CSS writes it.}
            src: {type: string, refersTo: asset}
            crop: {description: "The part of the image, as [x, y, width, height].", type: array, items: *pixel, minItems: 4, maxItems: 4}
            flip: {type: boolean}
  sound:
    summary: A file, or a tone that the view makes.
    folder: sounds
    schema:
      type: object
      additionalProperties: false
      properties:
        src: {type: string, refersTo: asset, description: It wins over the tone.}
        gain: {type: number, minimum: 0, maximum: 1, description: "By default 1 for a file, and 0.3 for a tone."}
        wave: {enum: [sine, square, sawtooth, triangle, noise], default: sine}
        frequency: {type: number, minimum: 1, maximum: 20000, default: 440, description: In hertz.}
        duration: {type: number, exclusiveMinimum: 0, maximum: 60, default: 0.1, description: In seconds.}
        slide: {type: number, minimum: -20000, maximum: 20000, default: 0, description: The hertz gained by the end.}
  panel:
    summary: Labels, bars, lists and buttons, for a scene's `ui` or the HUD.
    folder: panels
    schema:
      type: object
      additionalProperties: false
      properties:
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
          description: "A text, or a map with one of label, bar, button, row, column, grid, list and progress."
          type: [string, object]
          additionalProperties: false
          properties:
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
            color: {type: string}
            button: {type: string}
            id: {type: string, minLength: 1, description: By default its text as written.}
            detail: {type: string}
            enabled: {}
            selected: {}
            then: {}
            row: *items
            column: *items
            grid: *items
            columns: {type: integer, minimum: 1, maximum: 64}
            list: {description: "A query, a path or a list."}
            as: {type: string, description: "The name of each row. By default `row`."}
            items: *items
            empty: *items
            progress: {const: true}
moddable: [config, sprite, sound, panel, look, play_sound, set_sprite, leave_panel, before-button-press]

components:
  look:
    summary: An entity's own sprite, in place of any other.
    fields: {sprite: {type: name, refersTo: sprite, path: spriteRef}}
    shows: {sprite: sprite}

events:
  sound-play:
    summary: A sound is to be heard.
    fields: {sound: &sound {type: name, refersTo: sound}, actor: entity}
    shows: sound
  sprite-change: {summary: An entity has been given its own sprite or has lost it., fields: {entity: entity, sprite: name}}
  button-press:
    summary: A button has been pressed, or with the button `back` the actor has gone back from a panel.
    fields: &press {panel: &panel {type: name, refersTo: panel}, button: name, key: text, actor: entity}
hooks:
  before-button-press: {summary: Can refuse a press., fields: *press}

verbs:
  play_sound: {summary: Raises `sound-play`., primary: sound, args: {sound: *sound}}
  set_sprite:
    summary: Gives an entity its own sprite, or with none takes it away.
    primary: sprite
    args: {sprite: {type: name, refersTo: sprite, optional: true}, target: {type: entity, default: self}}
  press_button:
    summary: Runs a button's actions as a player, if a panel offers it to the actor. Those before a refused one stand.
    player: true
    args: {panel: *panel, key: {type: text, summary: As `get_panels` gives it.}}
    result: &outcome {fields: {finished: bool, code: name, message: text}}
    refusals:
      <<: &panel_refusals
        not-shown: The actor is not shown this panel.
        covered: "It lies beneath a modal panel, or its scene is paused beneath another."
        no-such-button: "The button or its row is not there, or the panel has no `back`."
        too-deep: A button's actions tried to press a button.
        cancelled: A hook said no.
      disabled: The button is not enabled.
  leave_panel:
    summary: Runs a panel's `back`, as `press_button` would.
    player: true
    primary: panel
    args: {panel: *panel}
    result: *outcome
    refusals: *panel_refusals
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

shows:
  sprites: {query: get_sprites, on: [data-change]}
  sounds: {query: get_sounds, on: [data-change]}
  camera: {query: get_camera}
  volume: {query: get_volume, on: [setting-change]}
  panels: {query: get_panels}

resources:
  panels: {query: get_panels}

diagnostics:
  dangling-reference: There is no such sprite, sound, panel or image.
  no-such-frame: A clip's number is too high.
  conflicting-keys: Two keys say different things.
  unknown-field: A query's result has no such field.
  not-allowed: A press would depend on the user's language or settings.
  duplicate-id: Two buttons of a panel share an id.
  duplicate-name: Two values of a panel share a name.
  unused-panel: "A warning: nothing shows the panel."
