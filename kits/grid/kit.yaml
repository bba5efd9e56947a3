id: grid
version: 1.1.0
summary: A tile map for each scene, written by hand or in Tiled.
library: grid
abi: "1.1"
requires: {game.engine: "^1.0"}
provides: {view.tiles: 1}
tolerant: true

content:
  map:
    summary: Rows of characters, a size and a fill, or layers. A Tiled file is imported as layers.
    folder: maps
    extensions: [tmx, tmj]
    importer: grid_importer
    overlay: {conflicts: kit}
    schema:
      keys:
        file: {type: string, minLength: 1, description: "A TMX or TMJ file, from this document's folder."}
        size: &pair {type: array, items: &side {type: integer, minimum: 1, maximum: 4096}, minItems: 2, maxItems: 2}
        width: *side
        height: *side
        fill: {$ref: "#/definitions/tile", description: What lies wherever the rows say nothing.}
        rows: {type: [array, string], items: {type: string}, description: "A character for each tile, from the top."}
        legend: {type: object, additionalProperties: {$ref: "#/definitions/tile"}, description: Tiles by character.}
        tiles: {type: object, propertyNames: {defines: tile-kind}, additionalProperties: {$ref: "#/definitions/tile"}, description: Tiles by kind.}
        tileSize: {<<: *pair, type: [integer, array], minimum: 1, maximum: 4096, description: In pixels.}
        properties: {type: object}
        layers: {type: array, items: {$ref: "#/definitions/layer"}, description: "Lowest first, in place of `rows`."}
        tileset:
          description: The tiles that layers use, numbered from 1.
          type: array
          items: {$ref: "#/definitions/numbered-tile"}
        ground: {$ref: "#/definitions/flags", description: The flags beneath all layers.}
        background: {type: string, mentions: color, description: A colour behind all layers.}
        origin: {$ref: "#/definitions/integers", description: "Where tile [0, 0] lies in an infinite Tiled map."}
        renderOrder: {enum: [right-down, right-up, left-down, left-up], description: The order in which a layer's cells are drawn.}
        parallaxOrigin: {$ref: "#/definitions/pixels", description: Layers line up when this point is in the middle of the view.}
        overlays: {type: array, items: {$ref: "#/definitions/overlay"}, description: "The pieces that plugins lay over it, in order."}
      definitions:
        overlay:
          required: [piece]
          keys:
            piece: {$ref: "#", description: A map in either form.}
            file: {type: string, description: The file that the piece was read from.}
            at: {$ref: "#/definitions/integers", description: "The map's tile on which the piece's tile [0, 0] lies."}
            layer: {type: string, description: For a piece with `rows`. By default the lowest layer of tiles.}
            replace: {type: boolean, description: Whether all tiles under the piece are removed first.}
        integers: {type: array, items: {type: integer, minimum: -2147483648, maximum: 2147483647}, minItems: 2, maxItems: 2}
        numbers: {type: array, items: {type: number}, minItems: 2, maxItems: 2}
        pixels: {type: array, items: {type: number, minimum: -1.0e+15, maximum: 1.0e+15}, minItems: 2, maxItems: 2}
        count: {type: integer, minimum: 0, maximum: 2147483647}
        flags:
          keys: {walkable: {type: boolean}, buildable: {type: boolean}, water: {type: boolean}, tillable: {type: boolean}}
        flip: {type: string, pattern: "^[hvd]*$", description: "Any of h, v and d: horizontal, vertical and diagonal."}
        outline: {type: array, items: {$ref: "#/definitions/pixels"}, minItems: 2, maxItems: 1024}
        collision:
          description: "The shapes that stop bodies. Points are [x, y], in fractions of the tile's picture."
          type: array
          items:
            type: [array, object]
            items: {$ref: "#/definitions/pixels"}
            minItems: 3
            maxItems: 1024
            required: [points]
            keys:
              points: {$ref: "#/definitions/outline"}
              closed: {type: boolean, description: "By default true. False makes it a line."}
              oneWay: {type: boolean}
        numbered-tile:
          keys:
            kind: {type: string, defines: tile-kind}
            flags: {$ref: "#/definitions/flags"}
            color: {type: string, mentions: color}
            image: {type: string, description: An asset.}
            transparent: {type: string, mentions: color, description: The image's colour that is not drawn.}
            crop: {type: array, items: {$ref: "#/definitions/count"}, minItems: 4, maxItems: 4}
            index: {$ref: "#/definitions/count", description: "Moves the crop on by so many tiles of the sheet, in reading order."}
            spacing: {$ref: "#/definitions/count", description: "The pixels between a sheet's tiles, for `index`."}
            offset: {$ref: "#/definitions/integers", description: In pixels.}
            fit: {type: boolean, description: Whether the image is scaled to one tile.}
            keepAspect: {type: boolean, description: Whether a scaled image keeps its proportions.}
            oneWay: &one_way {type: boolean, description: Whether it stops only the bodies that land on it from above.}
            collision: {$ref: "#/definitions/collision"}
            frames:
              type: array
              items:
                required: [tile, milliseconds]
                keys: {tile: {$ref: "#/definitions/count"}, milliseconds: {$ref: "#/definitions/count"}}
            properties: {type: object}
        layer:
          keys:
            name: {type: string, defines: drawing-layer}
            type: {enum: [tiles, image, objects], description: By default tiles.}
            visible: {type: boolean}
            opacity: {type: number, minimum: 0, maximum: 1}
            offset: {$ref: "#/definitions/pixels"}
            parallax: {$ref: "#/definitions/numbers"}
            tint: {type: string, mentions: color}
            blend:
              description: How it is mixed with what lies beneath.
              enum: [normal, add, multiply, screen, overlay, darken, lighten, color-dodge, color-burn, hard-light, soft-light, difference, exclusion]
            oneWay: *one_way
            flags: {$ref: "#/definitions/flags"}
            properties: {type: object}
            rows: {type: array, items: {type: string}, description: 'Tile numbers from the top, as in "1 2h 0*10".'}
            cells:
              description: Single cells, laid over the rows.
              type: array
              items:
                required: [at, tile]
                keys:
                  at: {$ref: "#/definitions/integers"}
                  tile: {type: [integer, string], description: A number or a kind. 0 clears the cell.}
                  flip: {$ref: "#/definitions/flip"}
            image: {type: string, description: An asset.}
            transparent: {type: string, mentions: color, description: The image's colour that is not drawn.}
            repeatX: {type: boolean}
            repeatY: {type: boolean}
            drawOrder: {enum: [topdown, index], description: "Objects are drawn by their `sortY`, or as they are listed."}
            objects: {type: array, items: {$ref: "#/definitions/object"}}
        object:
          keys:
            number: {$ref: "#/definitions/count", description: Saves know its instance by this.}
            id: {type: string, minLength: 1}
            name: {type: string, description: "A name that others may share, for an object with no id."}
            class: {type: string, description: "entry, zone or an archetype."}
            tileClass: {type: string, description: "As `class`, but with no warning when it means nothing."}
            at: {$ref: "#/definitions/pixels", description: "Its top left corner, from the map's."}
            size: {$ref: "#/definitions/pixels"}
            rotation: {type: number, description: "In degrees, clockwise about `at`."}
            visible: {type: boolean}
            shape: {enum: [rectangle, ellipse, point, polygon, polyline, text, capsule]}
            points: {type: string, description: 'In pixels from `at`, as in "0,0 16,8".'}
            opacity: {type: number, minimum: 0, maximum: 1}
            sortY: {type: number, description: "In pixels. By default a tile object's bottom edge, and any other's top."}
            anchor: {$ref: "#/definitions/numbers", description: "With no `size`, the part of its picture that lies before `at`."}
            text: {type: string}
            textStyle:
              keys:
                font: {type: string}
                size: {$ref: "#/definitions/count", description: In pixels.}
                color: {type: string, mentions: color}
                bold: {type: boolean}
                italic: {type: boolean}
                underline: {type: boolean}
                strikeout: {type: boolean}
                wrap: {type: boolean}
                kerning: {type: boolean}
                align: {enum: [left, center, right]}
                verticalAlign: {enum: [top, center, bottom]}
            tile: {$ref: "#/definitions/count"}
            flip: {$ref: "#/definitions/flip"}
            properties: {type: object}
        tile:
          description: A tile, or only its kind.
          type: [string, object]
          keys:
            kind: {type: string, minLength: 1, defines: tile-kind, description: The kind that it starts from.}
            walkable: {type: boolean, description: "By default, unless it is water."}
            buildable: {type: boolean, description: "By default, if it is walkable and not water."}
            water: {type: boolean}
            tillable: {type: boolean, description: "By default, if it is buildable."}
            oneWay: *one_way
            collision: {$ref: "#/definitions/collision"}
            color: {type: string, mentions: color}
            image: {type: string, refersTo: asset}
            crop:
              description: "The part of the image, as [x, y, width, height] in pixels."
              type: array
              items: {type: integer, minimum: 0, maximum: 1000000}
              minItems: 4
              maxItems: 4
            properties: {type: object}
extends:
  scene:
    map: {type: string, refersTo: map, x-ownId: true, description: "By default the map of the scene's own id, if there is one."}
names:
  tile-kind: {summary: "Describe it under a map's `tiles`, or give a tile that class in Tiled.", builtIn: [ground, wall, water]}
mistakes: [bad-tile, no-such-kind, no-such-scene]
moddable: [map, before-tile-change, set_tile]

components:
  changed-tiles:
    summary: What `set_tile` has laid over a map, in reading order. It is on the scene, or on each of its `changed-squares`.
    fields:
      tiles:
        type: list
        fields:
          x: i32
          y: i32
          kind: name
          on: {type: u8, summary: The flags that are forced on.}
          off: {type: u8, summary: The flags that are forced off.}
  changed-squares:
    summary: On a scene with many changed tiles. The entity that holds those of each square of 32 by 32, in reading order.
    fields:
      squares: {type: list, fields: {x: i32, y: i32, entity: entity}}

events:
  tile-change:
    summary: A tile has another kind or other flags.
    fields:
      scene: &scene_name {type: name, mentions: scene}
      tile: {type: list, items: i32, summary: "[x, y]"}
      from: {type: name, mentions: tile-kind, summary: The kind that it had.}
      kind: &tile_kind {type: name, mentions: tile-kind}
      walkable: bool
      buildable: bool
      water: bool
      tillable: bool
      actor: entity
hooks:
  before-tile-change:
    summary: Can keep a tile as it is, or give it other flags.
    fields:
      scene: *scene_name
      tile: {type: list, items: i32, summary: "[x, y]"}
      from: *tile_kind
      kind: *tile_kind
      walkable: {type: bool, mutable: true}
      buildable: {type: bool, mutable: true}
      water: {type: bool, mutable: true}
      tillable: {type: bool, mutable: true}

verbs:
  get_tile:
    kind: query
    player: true
    summary: A tile's kind, flags and properties. Outside the map it has none.
    primary: tile
    args: &where
      tile: &tile {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}, summary: "[x, y]"}
      scene: &scene {type: name, mentions: scene, optional: true, summary: By default where the actor stands.}
    result:
      fields: {inside: bool, walkable: bool, buildable: bool, water: bool, tillable: bool, kind: name, properties: value}
    refusals: &bad_tile {bad-tile: "A tile is [x, y].", no-such-scene: The game has no such scene.}
  is_walkable: {kind: condition, summary: Whether the terrain can be walked on., primary: tile, args: *where, refusals: *bad_tile}
  is_buildable: {kind: condition, summary: Whether the terrain can be built on., primary: tile, args: *where, refusals: *bad_tile}
  is_water: {kind: condition, summary: Whether a tile is water., primary: tile, args: *where, refusals: *bad_tile}
  set_tile:
    summary: Changes a tile's kind, which brings that kind's flags, or single flags.
    args:
      tile: *tile
      scene: *scene
      kind: {type: name, mentions: tile-kind, optional: true, summary: One of the map's kinds of tile.}
      walkable: {type: bool, optional: true}
      buildable: {type: bool, optional: true}
      water: {type: bool, optional: true}
      tillable: {type: bool, optional: true}
      reset: {type: bool, default: false, summary: First returns it to what the map says.}
    refusals:
      <<: *bad_tile
      no-map: The scene has no map.
      not-loaded: The scene is discarded when it is left, and is not loaded.
      out-of-bounds: The tile is outside the map.
      no-such-kind: The map has no such kind of tile.
      cancelled: A hook said no.
  get_map:
    kind: query
    player: true
    summary: All that a view needs to draw a scene's map. Lists of cells are in reading order.
    primary: scene
    args:
      scene: *scene
      outline: {type: bool, default: false, summary: "Leaves `flags`, `cells` and `flips` empty."}
    result:
      fields:
        id: name
        width: i32
        height: i32
        tileWidth: {type: i32, summary: In pixels.}
        tileHeight: i32
        originX: {type: i32, summary: "Where tile [0, 0] lies in an infinite Tiled map."}
        originY: i32
        background: {type: text, summary: Colours are as CSS writes them.}
        properties: value
        flags: {type: list, items: u8, summary: "1 walkable, 2 buildable, 4 water, 8 tillable."}
        tiles:
          type: list
          fields:
            kind: name
            color: text
            image: {type: text, summary: An asset.}
            transparent: {type: text, summary: The image's colour that is not drawn.}
            crop: {type: list, items: i32, summary: "[x, y, width, height], or empty for the whole image."}
            offsetX: {type: i32, summary: In pixels.}
            offsetY: i32
            fit: {type: bool, summary: It is scaled to one tile. Else it stands on the tile's bottom left corner.}
            frames: {type: list, fields: {tile: u32, milliseconds: i32}, summary: The animation stops at a frame of no length.}
            properties: value
            keepAspect: {type: bool, summary: "When it is scaled, it keeps its proportions and is centred."}
            index: {type: i32, summary: "The crop is moved on by so many tiles of the sheet, in reading order."}
            spacing: {type: i32, summary: "The pixels between a sheet's tiles, for `index`."}
        layers:
          summary: Lowest first.
          type: list
          fields:
            name: text
            type: {type: name, enum: [tiles, image, objects]}
            visible: bool
            opacity: f64
            offsetX: {type: f64, summary: In pixels.}
            offsetY: f64
            parallaxX: f64
            parallaxY: f64
            tint: text
            image: text
            repeatX: bool
            repeatY: bool
            properties: value
            cells: {type: list, items: u32, summary: "0 for none, else a number in `tiles` counted from 1."}
            flips: {type: list, items: u8, summary: "1 horizontal, 2 vertical, 4 diagonal. Empty when none is flipped."}
            objects:
              type: list
              fields:
                id: i64
                name: text
                type: text
                role: {type: name, enum: [none, instance, entry, zone], summary: What the scene has made of it.}
                shape: {type: name, enum: [rectangle, ellipse, point, polygon, polyline, text, tile, capsule]}
                x: {type: f64, summary: "In tiles. With y it is the top left corner, about which it is rotated. The layer's offset is included."}
                y: f64
                width: f64
                height: f64
                rotation: f64
                visible: bool
                tile: u32
                flip: u8
                points: {type: list, items: f64, summary: "x and y by turns, in tiles from the object's own."}
                text: text
                properties: value
                opacity: f64
                sortY: {type: f64, summary: In tiles. An object with a greater one is drawn later.}
                anchorX: {type: f64, summary: "With no width, it has its picture's, and this part of that lies before x."}
                anchorY: f64
                textStyle: value
                handle: {type: i64, summary: "Its instance's, by which a view knows the thing. Else 0."}
                instanceX: {type: f64, summary: Where its instance starts.}
                instanceY: f64
            transparent: {type: text, summary: The image's colour that is not drawn.}
            drawOrder: {type: name, summary: "`index` draws the objects as they are listed. Else they go by `sortY`."}
            blend: {type: name, summary: "`add`, or a blend mode of CSS."}
        renderOrder: {type: name, summary: The order in which cells are drawn. By default right-down.}
        parallaxOriginX: {type: f64, summary: "In pixels. Layers line up when this point is in the middle of the view."}
        parallaxOriginY: f64
    refusals: {no-map: The scene has no map., no-such-scene: The game has no such scene.}
  get_map_chunk:
    kind: query
    summary: A part of each list that `get_map` leaves out of an outline. Past the last chunk it gives none.
    args:
      scene: *scene
      chunk: {type: i32, default: 0, summary: Counted from 0. Each is some whole rows.}
      tile: {<<: *tile, optional: true, summary: "[x, y], for that tile alone in place of a chunk."}
    result:
      type: list
      fields:
        path: {type: value, summary: "The list's place in the result of `get_map`."}
        start: {type: i32, summary: The index of the part's first item.}
        runs: {type: list, items: i32, summary: Its items. A negative number repeats the item before it so many more times.}
    refusals: {<<: *bad_tile, no-map: The scene has no map.}
  sketch_map:
    kind: query
    summary: A scene's terrain in characters, one for each tile.
    primary: scene
    args:
      scene: *scene
      around: {type: list, items: i32, optional: true, summary: "The tile to keep in the middle, when not all fit."}
      radius: {type: i32, default: 40, minimum: 1, maximum: 128}
    result:
      fields:
        scene: name
        width: {type: i32, summary: Of the whole map.}
        height: i32
        x: {type: i32, summary: The first row's first tile.}
        y: i32
        rows: text
        legend: {type: text, summary: "A line for each character, with its flags and kinds."}
    refusals: {<<: *bad_tile, no-map: The scene has no map.}
  check_images:
    kind: query
    summary: For `kithost check`. Warns of each image that lacks a tile's crop, and gives whether all fit.
    args: {sizes: {type: value, summary: "By asset, [width, height]."}}
    result: bool

resources:
  map: {query: sketch_map}

shows:
  tiles:
    query: get_map
    each: scene
    on: [tile-change, scene-entered]
    chunks: {query: get_map_chunk, on: [tile-change]}

services:
  tiles:
    summary: >-
      Terrain by scene entity, with what `set_tile` has changed. A scene with no map, and anything that is no scene, has
      no tiles: its size is 0 by 0, nothing is inside, and every flag is false. Nothing here refuses.
    functions:
      at:
        summary: One tile. Outside the map every flag is false.
        args: {scene: entity, x: i32, y: i32}
        result:
          fields:
            inside: bool
            walkable: bool
            buildable: bool
            water: bool
            tillable: bool
            kind: name
            changed: {type: bool, summary: Whether `set_tile` has changed it.}
      size: {args: {scene: entity}, result: {fields: {width: i32, height: i32}}}
      flags:
        summary: >-
          The size of the part of a box that lies on the map, by default all of it, and those tiles' flags in reading
          order: 1 walkable, 2 buildable, 4 water, 8 tillable.
        args: {scene: entity, x: i32, y: i32, width: {type: i32, default: 4096}, height: {type: i32, default: 4096}}
        result: {fields: {width: i32, height: i32, flags: {type: list, items: u8}}}
      occupants:
        summary: >-
          The visible instances, other than zones, that overlap a box of tiles, the world's own too when they stand in
          this scene. Each covers the box given here: from the floor of its transform, its `size` rounded up, or else one
          tile. It needs no map. It scans the scene, so ask once for a large box rather than for each tile.
        args: {scene: entity, x: i32, y: i32, width: {type: i32, default: 1}, height: {type: i32, default: 1}}
        result: {type: list, fields: {entity: entity, solid: bool, x: i32, y: i32, width: i32, height: i32}}
      walls:
        summary: >-
          Every wall that touches a box of tiles, if only at its edge. An unwalkable or one-way tile is its square, unless
          it has collision shapes. A walkable tile's shapes count too. Flips and the layer's offset are applied.
        args: {scene: entity, x: i32, y: i32, width: {type: i32, default: 1}, height: {type: i32, default: 1}}
        result:
          fields:
            shapes:
              type: list
              fields:
                first: {type: u32, summary: Where its points begin in `points`.}
                count: u32
                closed: {type: bool, summary: "A simple polygon, clockwise on screen and perhaps concave. Else a polyline."}
                oneWay: bool
                layer: {type: name, enum: [tiles, water]}
                kind: name
                tileX: {type: i32, summary: The tile that it belongs to.}
                tileY: i32
            points: {type: list, fields: {x: f64, y: f64}}
  maps:
    summary: The maps as they were authored, for a kit that is compiling.
    functions:
      of_scene:
        summary: A scene's map. `id` is none when the scene has no map, and the size is 0 by 0 when the map has a fault.
        compile: true
        args: {scene: name}
        result: {fields: {id: name, width: i32, height: i32, layered: {type: bool, summary: "It has `layers`, as a map from Tiled does."}}}

diagnostics:
  unknown-tile: A character, kind or tile id leads to no tile.
  wrong-size: The rows or a cell do not fit the map.
  bad-layer-data: A layer's data is damaged, or of the wrong length.
  unsupported-map: Its orientation, encoding or compression is not read, or it embeds an image.
  misnamed-file: Tiled's JSON has a map document's name.
  unused-map: "A warning: no scene has it."
  not-an-asset: "A warning: an image is outside `content/assets/`, or a property's file is missing there."
  unknown-class: "A warning: an object adds nothing."
  approximate-zone: "A warning: a zone is taken as the box about it."
  outside-image: "A warning: a tile lies outside its image."
  off-map: "A warning: an instance, entry or zone lies outside its scene's map."
  unread: "A warning: a Tiled file has something that the game does not use."
  unknown-object: "A warning: a property refers to an object that the map lacks."
  shared-entry: "A warning: two entries have one name, and only the first is used."
  bad-shape: "A warning: a collision shape is left out, or only its outline is a wall."
  ignored-flags: "A warning: an object or image layer states flags."
  patch-conflict: "A warning: two plugins paint one cell, or place objects with one id."
  limit-exceeded: A map may be 4,096 tiles each way, with groups 32 deep. An XML file may have 2,000,000 elements, 128 deep. A game's maps together may have 33,554,432 cells over all layers, and 128 MiB of tiles, objects and properties.
