id: farming
version: 1.1.0
summary: Plots to till, and crops to sow, water and harvest.
library: farming
abi: "1.1"
requires: {game.engine: "^1.0", calendar: "^1.0", grid: "^1.1", growth: "^1.0", inventory: "^1.0", chance: "^1.0"}
optional: {intent: "^1.0", placement: "^1.0"}
tolerant: true

config:
  keys:
    reach:
      description: How many tiles away a player can use this kit's verbs. A diagonal counts as one.
      type: integer
      minimum: 0
      maximum: 1000000
      default: 1

content:
  crop:
    summary: Something that grows on a plot.
    folder: crops
    schema:
      required: [stages]
      keys:
        title: {type: string}
        stages:
          description: "In order, each a number of days, a name, or {id, days}."
          type: [array, integer]
          minimum: 0
          maximum: 1000000
          minItems: 1
          items:
            type: [integer, string, object]
            minimum: 0
            maximum: 1000000
            minLength: 1
            keys:
              id: {type: string, minLength: 1}
              days: {type: integer, minimum: 0, maximum: 1000000}
              spriteRef: {type: string, description: For a kit that draws it.}
        seasons: {description: By default all., type: [array, string], minItems: 1, items: {type: string}}
        waterRequired: {type: boolean, default: true, description: Whether only the days on which it was watered count.}
        regrowth: {type: integer, minimum: 0, maximum: 1000000, description: The days from one harvest to the next.}
        seed: {description: "An item, by default ID_seed, or false for none.", type: [string, boolean], refersTo: item}
        drops:
          description: A list of drops, or one. By default one of the item with the crop's id.
          <<: &drop
            refersTo: item
            required: [item]
            additionalProperties: false
            properties:
              item: {type: string, refersTo: item}
              count:
                description: "A number, [min, max] or {min, max}. By default 1."
                type: [integer, array, object]
                minimum: 0
                maximum: 1000000
                items: &end {type: integer, minimum: 0, maximum: 1000000}
                minItems: 2
                maxItems: 2
                required: [min, max]
                keys: {min: *end, max: *end}
              chance: {type: number, minimum: 0, maximum: 1, description: By default 1.}
          type: [array, string, object]
          items: {<<: *drop, type: [string, object]}
        data: {description: Whatever the game likes.}
mistakes: [bad-tile]
moddable:
  [config, crop, till, sow, water, harvest, clear_plot, till_area, sow_area, water_area, water_all, crop-season,
   before-till, before-sow, before-water, before-water-all, before-harvest, before-clear-plot, before-wither]

components:
  plot:
    summary: A tilled tile. Whether it is watered is `growing.tended`.
    requires: [transform, growing]
    fields:
      key: {type: i64, summary: Says which tile was tilled. Only this kit may write it.}
      crop: {type: name, refersTo: crop, parkIfMissing: true}
      withered: bool
    shows:
      ground: {if: growing.tended, then: {value: wet-soil}, else: {value: soil}}
      groundColor: {if: growing.tended, then: {value: "#4f3624"}, else: {value: "#8a6240"}}
      sprite: {if: withered, then: {value: withered}, else: "crop.stages.{growing.stage}.spriteRef"}
      clip: "{growing.stage}"
      shape: {if: crop, then: {value: circle}, else: {value: none}}
      color: {if: withered, then: {value: "#b39b6e"}}
      tint: "{growing.stage}"

listens: [growth-stage, season-change, tile-change, placement.placement-change]
events:
  plot-tilled:
    summary: A tile has been tilled.
    fields:
      plot: entity
      tile: &tile {type: list, items: i32}
      scene: &scene_name {type: name, mentions: scene}
      actor: entity
      inArea: &in_area {type: bool, summary: Whether it is one tile of an area verb's.}
  crop-sown:
    summary: A crop has been sown. `seed` is the item that was taken, if any.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area, crop: &crop {type: name, refersTo: crop}, seed: &item_name {type: name, mentions: item}}
  plot-watered:
    summary: One plot has been watered.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area, crop: *crop}
  all-watered:
    summary: The verb `water_all` has watered `count` dry plots, in this scene or with none in all.
    fields: {scene: *scene_name, count: i32}
  crop-grow:
    summary: A crop has reached another stage.
    fields: {plot: entity, tile: *tile, scene: *scene_name, crop: *crop, stage: name, index: i32, ripe: bool}
  crop-harvested:
    summary: A crop has been harvested. `item` and `count` are the first of the drops.
    fields:
      plot: entity
      tile: *tile
      scene: *scene_name
      actor: entity
      crop: *crop
      item: *item_name
      count: i32
      drops: &drops {type: list, fields: {item: *item_name, count: {type: i32, default: 1}}}
      regrows: bool
    narrate: "{actor} harvests {crop}"
  crop-withered:
    summary: A crop has died, as its season is over.
    fields: {plot: entity, tile: *tile, scene: *scene_name, crop: *crop}
    narrate: "a {crop} withers"
  plot-cleared:
    summary: A plot has lost its crop, and unless `keepSoil` is gone.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, crop: *crop, keepSoil: bool}

hooks:
  before-till: {summary: Can keep a tile from being tilled., fields: {tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area}}
  before-sow:
    summary: Can keep a crop from being sown.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area, crop: *crop, seed: *item_name}
  before-water:
    summary: Can keep one plot dry.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area, crop: *crop}
  before-water-all: {summary: Can keep a scene's plots dry. It is asked for each scene that has a dry one., fields: {scene: *scene_name}}
  before-harvest:
    summary: Can keep a crop from being harvested, or change what it gives.
    fields:
      plot: entity
      tile: *tile
      scene: *scene_name
      actor: entity
      crop: *crop
      drops: {<<: *drops, mutable: true}
      bonus: {type: i32, mutable: true, summary: Is added to the count of the first drop.}
  before-clear-plot:
    summary: Can keep `clear_plot` from clearing.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, crop: *crop, keepSoil: bool}
  before-wither: {summary: Can keep a crop alive out of season., fields: {plot: entity, tile: *tile, scene: *scene_name, crop: *crop}}
  crop-season:
    summary: Decides whether a crop is in season on a plot, for sowing and for withering.
    fields: {plot: entity, tile: *tile, scene: *scene_name, crop: *crop, season: {type: name, mentions: season}, inSeason: {type: bool, mutable: true}}
handles: {before-teleport: {}, placement.before-place: {}, placement.before-move-building: {}}

verbs:
  till:
    summary: Makes a plot, or clears a withered crop from one, and gives the plot.
    player: true
    primary: tile
    args: &where
      tile: &at {type: list, items: i32, expects: &pair {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}, summary: "[x, y]"}
      scene: &scene {type: name, mentions: scene, optional: true, summary: By default where the actor stands.}
    result: entity
    refusals:
      <<: &site_refusals
        bad-tile: &bad_tile "A tile is not [x, y], or a size not [width, height]."
        no-such-scene: &no_scene "The scene is not there, or none was named and the actor stands in none."
        out-of-reach: "It is too far from a player, or their scene is not running."
        cancelled: A hook said no.
      no-map: &no_map The scene has no map.
      out-of-bounds: The tile is off the map.
      not-tillable: The terrain does not allow it.
      blocked: &blocked A building or something solid is there.
      already-tilled: There is a plot.
  sow:
    summary: Sows the crop or seed that is named, or else the first seed in the bag that can be sown. It gives the crop.
    player: true
    primary: tile
    args:
      tile: *at
      scene: *scene
      seed: {type: name, refersTo: item, optional: true}
      crop: {<<: *crop, optional: true}
      free: {type: bool, default: false, summary: Takes no seed from the actor. A player cannot say so.}
    result: name
    refusals:
      <<: *site_refusals
      not-tilled: &not_tilled There is no plot.
      blocked: *blocked
      already-sown: A crop lives there.
      not-a-seed: "No crop grows from the item, or not the one that was named."
      no-seed: The actor holds no such seed.
      out-of-season: The crop does not grow in this season.
      not-allowed: &not_allowed A player asked for what only rules may.
  water:
    summary: Waters a plot for today, bare or sown.
    player: true
    primary: tile
    args: *where
    refusals: {<<: *site_refusals, not-tilled: *not_tilled, already-watered: It has been watered today.}
  harvest:
    summary: Puts all of a ripe crop's drops in a bag, or none, and gives them.
    player: true
    primary: tile
    args: {tile: *at, scene: *scene, to: {type: entity, optional: true, summary: By default the actor.}}
    result: *drops
    refusals:
      <<: *site_refusals
      not-tilled: *not_tilled
      no-crop: &no_crop Nothing is sown there.
      withered: The crop is dead.
      not-ripe: It is still growing.
      no-such-crop: The game no longer has the crop.
      no-room: The drops do not fit the bag.
      no-such-item: A hook chose an item that the game lacks.
      bad-value: "There is no one to give to, or a hook chose a count below 0."
      not-allowed: *not_allowed
  clear_plot:
    summary: Removes a plot and its crop, or only the crop.
    player: true
    primary: tile
    args: {tile: *at, scene: *scene, keepSoil: {type: bool, default: false}}
    refusals: {<<: *site_refusals, not-tilled: *not_tilled, no-crop: *no_crop}

  till_area:
    summary: Tills each tile of a box that `till` could, and gives how many.
    args: &area
      tile: &corner {type: list, items: i32, expects: *pair, summary: "The top left one, as [x, y]."}
      size: &size {type: list, items: i32, summary: "[width, height]"}
      scene: *scene
    result: i32
    refusals: &area_refusals
      bad-tile: *bad_tile
      no-such-scene: *no_scene
      no-map: *no_map
      too-large: More than a million of the map's tiles lie in the box.
  sow_area:
    summary: Sows each plot of a box that `sow` could, takes no seed, and gives how many.
    args: {tile: *corner, size: *size, scene: *scene, crop: *crop}
    result: i32
    refusals: *area_refusals
  water_area: {summary: "Waters each dry plot of a box, and gives how many.", args: *area, result: i32, refusals: *area_refusals}
  water_all:
    summary: Waters every dry plot at once, as rain does, and gives how many.
    primary: scene
    args: {scene: {type: name, mentions: scene, optional: true, summary: By default every scene.}}
    result: i32
    refusals: {no-such-scene: *no_scene}

  get_plot:
    kind: query
    player: true
    summary: What is on a tile. A crop that has withered, or whose content has gone, has no stage.
    primary: tile
    args: *where
    result:
      fields: &state
        tilled: bool
        plot: entity
        tile: *tile
        crop: name
        stage: name
        index: {type: i32, summary: Of the stage from 0.}
        age: f64
        daysLeft: {type: i32, summary: Until it is ripe.}
        ripe: bool
        watered: bool
        withered: bool
    refusals: {bad-tile: *bad_tile, no-such-scene: *no_scene}
  get_plots:
    kind: query
    player: true
    summary: A scene's plots, in reading order.
    primary: scene
    args: {scene: *scene}
    result: {type: list, fields: *state}
    refusals: {no-such-scene: *no_scene}

services:
  chores:
    functions:
      offer:
        summary: The handlers harvest, water, sow and till, for the intent kit.
        callback: true
        args: {act: bool, handler: {type: name, enum: [harvest, water, sow, till]}, actor: entity, scene: entity, x: i32, y: i32, item: name}
        result: bool

resources:
  state: {query: get_plots}

prompts:
  add_crop:
    summary: Add a crop with its seed, and grow it to a harvest.
    args:
      name: {summary: The crop.}
      details: {summary: "Its seasons, days and worth.", default: Balance it against the game's other crops.}
    text: |
      Add the crop "${name}". ${details}

      1. Create two `item` documents: ID for the harvest, and ID_seed.
      2. Create the `crop` ID, with its `stages` and `seasons`. If the game has a shop, stock the seed there.
      3. `give_item` a seed, find a tillable tile with `show_map`, then `till` and `sow` it.
      4. `water` and `sleep` until `get_plot` says that it is ripe, and `harvest` it.

diagnostics:
  bad-range: A count that ends below its start.
  missing-item: "A warning: no item for the default seed or drop."
  unknown-season: "A warning: a season that the calendar lacks."
