id: grid
version: 1.1.0
summary: A tile map for each scene, written by hand or made in Tiled.
library: grid
abi: "1.1"
requires: {game.engine: "^1.0"}
provides: {view.tiles: 1}
tolerant: true

content:
  map:
    summary: A tile map, given as rows of characters, as a size and a fill, or as layers. A Tiled file is imported as layers.
    folder: maps
    extensions: [tmx, tmj]
    importer: grid_importer
    overlay: {conflicts: kit}
    schema:
      keys:
        file: {type: string, minLength: 1, description: "A TMX or TMJ file, relative to this document's folder."}
        size: &pair {type: array, items: &side {type: integer, minimum: 1, maximum: 4096}, minItems: 2, maxItems: 2}
        width: *side
        height: *side
        fill: {$ref: "#/definitions/tile", description: The tile to use wherever `rows` gives none.}
        rows: {type: [array, string], items: {type: string}, description: "The map's rows, top first, with one character for each tile."}
        legend: {type: object, additionalProperties: {$ref: "#/definitions/tile"}, description: The tile that each character in `rows` stands for.}
        tiles: {type: object, propertyNames: {defines: tile-kind}, additionalProperties: {$ref: "#/definitions/tile"}, description: "The kinds of tile, by name."}
        tileSize: {<<: *pair, type: [integer, array], minimum: 1, maximum: 4096, description: "The size of a tile in pixels, as a number or [width, height]."}
        properties: {type: object}
        layers: {type: array, items: {$ref: "#/definitions/layer"}, description: "The map's layers, bottom first. Use them instead of `rows`."}
        tileset:
          description: The tiles that the layers use, numbered from 1.
          type: array
          items: {$ref: "#/definitions/numbered-tile"}
        ground: {$ref: "#/definitions/flags", description: The flags that every cell has before the layers apply.}
        background: {type: string, mentions: color, description: The CSS colour behind all layers.}
        origin: {$ref: "#/definitions/integers", description: "The position of tile [0, 0] in an infinite Tiled map."}
        renderOrder: {enum: [right-down, right-up, left-down, left-up], description: The order in which a layer's cells are drawn.}
        parallaxOrigin: {$ref: "#/definitions/pixels", description: "The layers line up when this point, in pixels, is in the centre of the view."}
        overlays: {type: array, items: {$ref: "#/definitions/overlay"}, description: "The pieces that plugins paint over the map, in order."}
      definitions:
        overlay:
          required: [piece]
          keys:
            piece: {$ref: "#", description: "The map to paint, with either `rows` or `layers`."}
            file: {type: string, description: The file that the piece was read from.}
            at: {$ref: "#/definitions/integers", description: "The map's tile on which the piece's tile [0, 0] is placed."}
            layer: {type: string, description: The layer on which a piece with `rows` is painted. The default is the lowest tile layer.}
            replace: {type: boolean, description: Whether all tiles under the piece are removed first.}
        integers: {type: array, items: {type: integer, minimum: -2147483648, maximum: 2147483647}, minItems: 2, maxItems: 2}
        numbers: {type: array, items: {type: number}, minItems: 2, maxItems: 2}
        pixels: {type: array, items: {type: number, minimum: -1.0e+15, maximum: 1.0e+15}, minItems: 2, maxItems: 2}
        count: {type: integer, minimum: 0, maximum: 2147483647}
        flags:
          keys: {walkable: {type: boolean}, buildable: {type: boolean}, water: {type: boolean}, tillable: {type: boolean}}
        flip: {type: string, pattern: "^[hvd]*$", description: "Any of the letters h, v and d, for a horizontal, vertical or diagonal flip."}
        outline: {type: array, items: {$ref: "#/definitions/pixels"}, minItems: 2, maxItems: 1024}
        collision:
          description: The shapes that stop bodies. Each point is [x, y], in fractions of the tile's picture.
          type: array
          items:
            type: [array, object]
            items: {$ref: "#/definitions/pixels"}
            minItems: 3
            maxItems: 1024
            required: [points]
            keys:
              points: {$ref: "#/definitions/outline"}
              closed: {type: boolean, description: Whether the shape is a polygon rather than a line. The default is true.}
              oneWay: {type: boolean}
        numbered-tile:
          keys:
            kind: {type: string, defines: tile-kind}
            flags: {$ref: "#/definitions/flags"}
            color: {type: string, mentions: color}
            image: {type: string, description: The image asset.}
            transparent: {type: string, mentions: color, description: The colour in the image that is drawn as transparent.}
            crop: {type: array, items: {$ref: "#/definitions/count"}, minItems: 4, maxItems: 4}
            index: {$ref: "#/definitions/count", description: "Moves the crop forward by this many tiles of the sheet, in reading order."}
            spacing: {$ref: "#/definitions/count", description: "The gap between the sheet's tiles in pixels, for `index`."}
            offset: {$ref: "#/definitions/integers", description: "Moves the tile's picture by [x, y] pixels."}
            fit: {type: boolean, description: Whether the image is scaled to one tile.}
            keepAspect: {type: boolean, description: Whether a scaled image keeps its aspect ratio.}
            oneWay: &one_way {type: boolean, description: "Whether this is a one-way platform, which stops only bodies that land on it from above."}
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
            type: {enum: [tiles, image, objects], description: The type of layer. The default is tiles.}
            visible: {type: boolean}
            opacity: {type: number, minimum: 0, maximum: 1}
            offset: {$ref: "#/definitions/pixels"}
            parallax: {$ref: "#/definitions/numbers"}
            tint: {type: string, mentions: color}
            blend:
              description: How the layer is blended with the layers beneath it.
              enum: [normal, add, multiply, screen, overlay, darken, lighten, color-dodge, color-burn, hard-light, soft-light, difference, exclusion]
            oneWay: *one_way
            flags: {$ref: "#/definitions/flags"}
            properties: {type: object}
            rows: {type: array, items: {type: string}, description: 'Rows of tile numbers, top first, such as "1 2h 0*10".'}
            cells:
              description: Single cells that override the rows.
              type: array
              items:
                required: [at, tile]
                keys:
                  at: {$ref: "#/definitions/integers"}
                  tile: {type: [integer, string], description: A tile's number or kind. 0 clears the cell.}
                  flip: {$ref: "#/definitions/flip"}
            image: {type: string, description: The image asset.}
            transparent: {type: string, mentions: color, description: The colour in the image that is drawn as transparent.}
            repeatX: {type: boolean}
            repeatY: {type: boolean}
            drawOrder: {enum: [topdown, index], description: Whether objects are drawn by their `sortY` (topdown) or in listed order (index).}
            objects: {type: array, items: {$ref: "#/definitions/object"}}
        object:
          keys:
            number: {$ref: "#/definitions/count", description: The object's number in Tiled. Saves identify the object's instance by this number.}
            id: {type: string, minLength: 1}
            name: {type: string, description: A name for an object that has no id. Several objects may share it.}
            class: {type: string, description: "What the object becomes, which is entry, zone or the id of an archetype."}
            tileClass: {type: string, description: "Works like `class`, but an unknown class gets no warning."}
            at: {$ref: "#/definitions/pixels", description: "The object's top left corner, in pixels from the map's top left corner."}
            size: {$ref: "#/definitions/pixels"}
            rotation: {type: number, description: "The rotation around `at`, in degrees clockwise."}
            visible: {type: boolean}
            shape: {enum: [rectangle, ellipse, point, polygon, polyline, text, capsule]}
            points: {type: string, description: 'The shape''s points in pixels from `at`, such as "0,0 16,8".'}
            opacity: {type: number, minimum: 0, maximum: 1}
            sortY: {type: number, description: "The y in pixels by which the object is sorted. The default is the bottom edge of a tile object, or the top of any other."}
            anchor: {$ref: "#/definitions/numbers", description: "For an object with no `size`, the fractions of its picture that are left of `at` and above it."}
            text: {type: string}
            textStyle:
              keys:
                font: {type: string}
                size: {$ref: "#/definitions/count", description: The font size in pixels.}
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
          description: A tile's description, or just the name of its kind.
          type: [string, object]
          keys:
            kind: {type: string, minLength: 1, defines: tile-kind, description: The kind of tile that this tile is based on.}
            walkable: {type: boolean, description: "Whether the tile can be walked on. By default it can, unless it is water."}
            buildable: {type: boolean, description: "Whether the tile can be built on. By default it can, if it is walkable and not water."}
            water: {type: boolean}
            tillable: {type: boolean, description: "Whether the tile can be tilled. By default it can, if it is buildable."}
            oneWay: *one_way
            collision: {$ref: "#/definitions/collision"}
            color: {type: string, mentions: color}
            image: {type: string, refersTo: asset}
            crop:
              description: The part of the image to use, as [x, y, width, height] in pixels.
              type: array
              items: {type: integer, minimum: 0, maximum: 1000000}
              minItems: 4
              maxItems: 4
            properties: {type: object}
extends:
  scene:
    map: {type: string, refersTo: map, x-ownId: true, description: "The scene's tile map. The default is the map with the same id as the scene, if there is one."}
names:
  tile-kind: {summary: "Describe it under a map's `tiles`, or give a tile that class in Tiled.", builtIn: [ground, wall, water]}
mistakes: [bad-tile, no-such-kind, no-such-scene]
moddable: [map, before-tile-change, set_tile]

components:
  changed-tiles:
    summary: >-
      The tiles that `set_tile` has changed, in reading order. It is on the scene, or on each entity in the scene's
      `changed-squares`.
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
    summary: On a scene with many changed tiles. Lists the entity that holds the changes of each 32 by 32 square, in reading order.
    fields:
      squares: {type: list, fields: {x: i32, y: i32, entity: entity}}

events:
  tile-change:
    summary: A tile's kind or flags changed.
    fields:
      scene: &scene_name {type: name, mentions: scene}
      tile: {type: list, items: i32, summary: "The tile, as [x, y]."}
      from: {type: name, mentions: tile-kind, summary: The tile's previous kind.}
      kind: &tile_kind {type: name, mentions: tile-kind}
      walkable: bool
      buildable: bool
      water: bool
      tillable: bool
      actor: entity
hooks:
  before-tile-change:
    summary: Runs before `set_tile` changes a tile. It can cancel the change, or choose other flags.
    fields:
      scene: *scene_name
      tile: {type: list, items: i32, summary: "The tile, as [x, y]."}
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
    summary: Returns a tile's kind, flags and properties. A tile outside the map has none of these.
    primary: tile
    args: &where
      tile: &tile {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}, summary: "The tile, as [x, y]."}
      scene: &scene {type: name, mentions: scene, optional: true, summary: The default is the scene that the actor is in.}
    result:
      fields: {inside: bool, walkable: bool, buildable: bool, water: bool, tillable: bool, kind: name, properties: value}
    refusals: &bad_tile {bad-tile: "The tile is not given as [x, y].", no-such-scene: The game has no such scene.}
  is_walkable: {kind: condition, summary: Whether a tile's terrain can be walked on., primary: tile, args: *where, refusals: *bad_tile}
  is_buildable: {kind: condition, summary: Whether a tile's terrain can be built on., primary: tile, args: *where, refusals: *bad_tile}
  is_water: {kind: condition, summary: Whether a tile is water., primary: tile, args: *where, refusals: *bad_tile}
  set_tile:
    summary: Changes a tile's kind or single flags. A new kind brings its own flags.
    args:
      tile: *tile
      scene: *scene
      kind: {type: name, mentions: tile-kind, optional: true, summary: One of the map's kinds of tile.}
      walkable: {type: bool, optional: true}
      buildable: {type: bool, optional: true}
      water: {type: bool, optional: true}
      tillable: {type: bool, optional: true}
      reset: {type: bool, default: false, summary: Whether to restore the map's original tile first.}
    refusals:
      <<: *bad_tile
      no-map: The scene has no map.
      not-loaded: "The scene has `onLeave: discard`, and is not loaded."
      out-of-bounds: The tile is outside the map.
      no-such-kind: The map has no such kind of tile.
      cancelled: A hook cancelled the change.
  get_map:
    kind: query
    player: true
    summary: Returns everything that a viewport needs to draw a scene's map. Lists of cells are in reading order.
    primary: scene
    args:
      scene: *scene
      outline: {type: bool, default: false, summary: "Whether to leave `flags`, `cells` and `flips` empty."}
    result:
      fields:
        id: name
        width: i32
        height: i32
        tileWidth: {type: i32, summary: A tile's width in pixels.}
        tileHeight: i32
        originX: {type: i32, summary: "With `originY`, the position of tile [0, 0] in an infinite Tiled map."}
        originY: i32
        background: {type: text, summary: The CSS colour behind all layers. The other colours here are CSS too.}
        properties: value
        flags: {type: list, items: u8, summary: "Each cell's flags, as bits: 1 walkable, 2 buildable, 4 water, 8 tillable."}
        tiles:
          type: list
          fields:
            kind: name
            color: text
            image: {type: text, summary: The image asset.}
            transparent: {type: text, summary: The colour in the image that is drawn as transparent.}
            crop: {type: list, items: i32, summary: "The part of the image as [x, y, width, height], or empty for the whole image."}
            offsetX: {type: i32, summary: "With `offsetY`, the picture's offset in pixels."}
            offsetY: i32
            fit: {type: bool, summary: "Whether the image is scaled to one tile. If not, it is aligned to the tile's bottom left corner."}
            frames: {type: list, fields: {tile: u32, milliseconds: i32}, summary: The tile's animation. It stops at a frame of 0 milliseconds.}
            properties: value
            keepAspect: {type: bool, summary: Whether a scaled image keeps its aspect ratio and is centred.}
            index: {type: i32, summary: "Moves the crop forward by this many tiles of the sheet, in reading order."}
            spacing: {type: i32, summary: "The gap between the sheet's tiles in pixels, for `index`."}
        layers:
          summary: The map's layers, bottom first.
          type: list
          fields:
            name: text
            type: {type: name, enum: [tiles, image, objects]}
            visible: bool
            opacity: f64
            offsetX: {type: f64, summary: "With `offsetY`, the layer's offset in pixels."}
            offsetY: f64
            parallaxX: f64
            parallaxY: f64
            tint: text
            image: text
            repeatX: bool
            repeatY: bool
            properties: value
            cells: {type: list, items: u32, summary: "Each cell's index in `tiles`, counted from 1. An empty cell is 0."}
            flips: {type: list, items: u8, summary: "Each cell's flips, as bits: 1 horizontal, 2 vertical, 4 diagonal. The list is empty if no cell is flipped."}
            objects:
              type: list
              fields:
                id: i64
                name: text
                type: text
                role: {type: name, enum: [none, instance, entry, zone], summary: What the object became in the scene.}
                shape: {type: name, enum: [rectangle, ellipse, point, polygon, polyline, text, tile, capsule]}
                x: {type: f64, summary: "With `y`, the top left corner in tiles, including the layer's offset. The object rotates around this point."}
                y: f64
                width: f64
                height: f64
                rotation: f64
                visible: bool
                tile: u32
                flip: u8
                points: {type: list, items: f64, summary: "Alternating x and y values, in tiles from the object's position."}
                text: text
                properties: value
                opacity: f64
                sortY: {type: f64, summary: The y in tiles by which the object is sorted. A greater value is drawn later.}
                anchorX: {type: f64, summary: An object with no width has its picture's width. This fraction of that width is left of `x`.}
                anchorY: f64
                textStyle: value
                handle: {type: i64, summary: "The handle of the object's instance, by which a viewport identifies the entity. It is 0 if there is no instance."}
                instanceX: {type: f64, summary: "With `instanceY`, the starting position of the object's instance."}
                instanceY: f64
            transparent: {type: text, summary: The colour in the image that is drawn as transparent.}
            drawOrder: {type: name, summary: "With `index`, objects are drawn in listed order. Otherwise they are drawn by `sortY`."}
            blend: {type: name, summary: "The blend mode, which is `add` or a CSS blend mode."}
        renderOrder: {type: name, summary: The order in which cells are drawn. The default is right-down.}
        parallaxOriginX: {type: f64, summary: "With `parallaxOriginY`, a point in pixels. The layers line up when it is in the centre of the view."}
        parallaxOriginY: f64
    refusals: {no-map: The scene has no map., no-such-scene: The game has no such scene.}
  get_map_chunk:
    kind: query
    summary: Returns one chunk of each list that `get_map` omits from an outline. After the last chunk it returns nothing.
    args:
      scene: *scene
      chunk: {type: i32, default: 0, summary: "The chunk's index, from 0. A chunk consists of whole rows."}
      tile: {<<: *tile, optional: true, summary: "A tile as [x, y], to get only that tile instead of a chunk."}
    result:
      type: list
      fields:
        path: {type: value, summary: The path to the list in the result of `get_map`.}
        start: {type: i32, summary: The index in that list of the chunk's first item.}
        runs: {type: list, items: i32, summary: "The items, run-length encoded. A negative number repeats the previous item that many more times."}
    refusals: {<<: *bad_tile, no-map: The scene has no map.}
  sketch_map:
    kind: query
    summary: Returns a scene's terrain as text, with one character for each tile.
    primary: scene
    args:
      scene: *scene
      around: {type: list, items: i32, optional: true, summary: "The tile to centre on, if the whole map does not fit."}
      radius: {type: i32, default: 40, minimum: 1, maximum: 128}
    result:
      fields:
        scene: name
        width: {type: i32, summary: The width of the whole map.}
        height: i32
        x: {type: i32, summary: "With `y`, the first tile of the first row."}
        y: i32
        rows: text
        legend: {type: text, summary: "One line for each character, with its flags and kinds."}
    refusals: {<<: *bad_tile, no-map: The scene has no map.}
  check_images:
    kind: query
    summary: Warns about each tile whose crop is outside its image, and returns whether all fit. `kithost check` calls it.
    args: {sizes: {type: value, summary: "The [width, height] of each image, by asset."}}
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
      Reads the terrain of a scene entity, including changes by `set_tile`, and never refuses. A scene with no map, or an
      entity that is not a scene, is 0 by 0 with every flag false.
    functions:
      at:
        summary: Returns one tile. Outside the map, every flag is false.
        args: {scene: entity, x: i32, y: i32}
        result:
          fields:
            inside: bool
            walkable: bool
            buildable: bool
            water: bool
            tillable: bool
            kind: name
            changed: {type: bool, summary: Whether `set_tile` has changed the tile.}
      size: {args: {scene: entity}, result: {fields: {width: i32, height: i32}}, summary: Returns the size of a scene's map in tiles.}
      flags:
        summary: >-
          Returns the size and the tiles' flags of the part of a box that is on the map, by default the whole map. The flags
          are bits in reading order: 1 walkable, 2 buildable, 4 water, 8 tillable.
        args: {scene: entity, x: i32, y: i32, width: {type: i32, default: 4096}, height: {type: i32, default: 4096}}
        result: {fields: {width: i32, height: i32, flags: {type: list, items: u8}}}
      occupants:
        summary: >-
          Returns the visible instances that overlap a box of tiles, except zones, each with the tiles that it covers. It
          needs no map but scans the scene, so call it once for a large box rather than for each tile.
        args: {scene: entity, x: i32, y: i32, width: {type: i32, default: 1}, height: {type: i32, default: 1}}
        result: {type: list, fields: {entity: entity, solid: bool, x: i32, y: i32, width: i32, height: i32}}
      walls:
        summary: >-
          Returns every wall that touches a box of tiles, even at an edge, with flips and layer offsets applied. A tile's
          walls are its collision shapes, or else its square if it is unwalkable or one-way.
        args: {scene: entity, x: i32, y: i32, width: {type: i32, default: 1}, height: {type: i32, default: 1}}
        result:
          fields:
            shapes:
              type: list
              fields:
                first: {type: u32, summary: The index in `points` of the shape's first point.}
                count: u32
                closed: {type: bool, summary: "True for a simple polygon, which is clockwise on screen and may be concave. False for a polyline."}
                oneWay: bool
                layer: {type: name, enum: [tiles, water]}
                kind: name
                tileX: {type: i32, summary: "With `tileY`, the tile that the shape belongs to."}
                tileY: i32
            points: {type: list, fields: {x: f64, y: f64}}
  maps:
    summary: Describes the maps as they were authored, for a kit that is compiling.
    functions:
      of_scene:
        summary: Returns a scene's map. `id` is none if the scene has no map, and the size is 0 by 0 if the map has an error.
        compile: true
        args: {scene: name}
        result: {fields: {id: name, width: i32, height: i32, layered: {type: bool, summary: "Whether the map has `layers`, as a map from Tiled does."}}}

diagnostics:
  unknown-tile: A character, kind or tile number does not match any tile.
  wrong-size: The rows or a cell do not fit the map's size.
  bad-layer-data: A layer's data is corrupt, or has the wrong length.
  unsupported-map: A Tiled map's orientation, encoding or compression is not supported, or the map embeds an image.
  misnamed-file: A Tiled JSON file is named like a map document. End a map's name with .tmj, and a tileset's with .tsj.
  unused-map: "A warning: no scene uses the map."
  not-an-asset: "A warning: an image is outside `content/assets/`, or a file property names a file that is missing from that folder."
  unknown-class: "A warning: an object's class is unknown, so the object adds nothing to the scene."
  approximate-zone: "A warning: a zone's shape is replaced by its bounding box."
  outside-image: "A warning: a tile is outside its image."
  off-map: "A warning: an instance, entry or zone is outside its scene's map."
  unread: "A warning: a Tiled file uses a feature that the game ignores."
  unknown-object: "A warning: a property refers to an object that is not in the map."
  shared-entry: "A warning: two entries have the same name, and only the first is used."
  bad-shape: "A warning: a collision shape is ignored, or only its outline is a wall."
  ignored-flags: "A warning: an object layer or image layer has flags, which are ignored."
  patch-conflict: "A warning: two plugins paint the same cell, or place objects with the same id."
  limit-exceeded: >-
    A map is over 4,096 tiles wide or high or nests groups over 32 deep, or an XML file has over 2,000,000 elements or nests
    them over 128 deep. Or all maps together exceed 33,554,432 cells across their layers, or 128 MiB of tiles, objects and
    properties.
