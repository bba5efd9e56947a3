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
      description: How many tiles away a player can farm. A diagonal step counts as one tile.
      type: integer
      minimum: 0
      maximum: 1000000
      default: 1

content:
  crop:
    summary: A crop that grows on a plot.
    folder: crops
    schema:
      required: [stages]
      keys:
        title: {type: string}
        stages:
          description: The stages of growth, in order. Each is a number of days, a name, or {id, days}.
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
              spriteRef: {type: string, description: The id of the sprite to draw.}
        seasons: {description: The seasons in which the crop can be sown and stays alive. The default is all seasons., type: [array, string], minItems: 1, items: {type: string}}
        waterRequired: {type: boolean, default: true, description: "If true, the crop grows only on days when it was watered."}
        regrowth: {type: integer, minimum: 0, maximum: 1000000, description: "The days from one harvest to the next. Without it, a harvest leaves bare soil."}
        seed: {description: "The seed item, or false for no seed. The default is the crop's id followed by `_seed`.", type: [string, boolean], refersTo: item}
        drops:
          description: What a harvest yields, as one drop or a list. The default is one item with the crop's id.
          <<: &drop
            refersTo: item
            required: [item]
            additionalProperties: false
            properties:
              item: {type: string, refersTo: item}
              count:
                description: "How many: an integer, [min, max] or {min, max}. The default is 1."
                type: [integer, array, object]
                minimum: 0
                maximum: 1000000
                items: &end {type: integer, minimum: 0, maximum: 1000000}
                minItems: 2
                maxItems: 2
                required: [min, max]
                keys: {min: *end, max: *end}
              chance: {type: number, minimum: 0, maximum: 1, description: The probability of this drop. The default is 1.}
          type: [array, string, object]
          items: {<<: *drop, type: [string, object]}
        data: {description: Any data of your own. The kit ignores it.}
mistakes: [bad-tile]
moddable:
  [config, crop, till, sow, water, harvest, clear_plot, till_area, sow_area, water_area, water_all, crop-season,
   before-till, before-sow, before-water, before-water-all, before-harvest, before-clear-plot, before-wither]

components:
  plot:
    summary: A tilled tile. `growing.tended` says whether it has been watered.
    requires: [transform, growing]
    fields:
      key: {type: i64, summary: Identifies the tile that was tilled. Only this kit may write it.}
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
      inArea: &in_area {type: bool, summary: "True if the tile was worked by an area verb, such as `till_area`."}
  crop-sown:
    summary: A crop has been sown. `seed` is the item that was taken, if any.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area, crop: &crop {type: name, refersTo: crop}, seed: &item_name {type: name, mentions: item}}
  plot-watered:
    summary: A plot has been watered. `water_all` raises `all-watered` instead.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area, crop: *crop}
  all-watered:
    summary: "`water_all` has watered `count` dry plots. `scene` is empty if it covered every scene."
    fields: {scene: *scene_name, count: i32}
  crop-grow:
    summary: A crop has reached another stage of growth.
    fields: {plot: entity, tile: *tile, scene: *scene_name, crop: *crop, stage: name, index: i32, ripe: bool}
  crop-harvested:
    summary: A crop has been harvested. `item` and `count` describe the first drop.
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
    summary: A crop has died because its season has ended.
    fields: {plot: entity, tile: *tile, scene: *scene_name, crop: *crop}
    narrate: "a {crop} withers"
  plot-cleared:
    summary: A plot has been cleared. The plot itself is removed unless `keepSoil` is true.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, crop: *crop, keepSoil: bool}

hooks:
  before-till: {summary: Runs before a tile is tilled. Can cancel the tilling., fields: {tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area}}
  before-sow:
    summary: Runs before a crop is sown. Can cancel the sowing.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area, crop: *crop, seed: *item_name}
  before-water:
    summary: Runs before one plot is watered. Can cancel the watering.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, inArea: *in_area, crop: *crop}
  before-water-all: {summary: Runs in `water_all` for each scene that has a dry plot. Cancel it to leave that scene dry., fields: {scene: *scene_name}}
  before-harvest:
    summary: Runs before a crop is harvested. Can change `drops` or `bonus`, or cancel the harvest.
    fields:
      plot: entity
      tile: *tile
      scene: *scene_name
      actor: entity
      crop: *crop
      drops: {<<: *drops, mutable: true}
      bonus: {type: i32, mutable: true, summary: A number to add to the first drop's count.}
  before-clear-plot:
    summary: Runs before `clear_plot` clears a plot. Can cancel it.
    fields: {plot: entity, tile: *tile, scene: *scene_name, actor: entity, crop: *crop, keepSoil: bool}
  before-wither: {summary: Runs before a crop withers out of season. Cancel it to keep the crop alive., fields: {plot: entity, tile: *tile, scene: *scene_name, crop: *crop}}
  crop-season:
    summary: Decides whether a crop is in season on a plot, for both sowing and withering. Set `inSeason` to override the crop's `seasons`.
    fields: {plot: entity, tile: *tile, scene: *scene_name, crop: *crop, season: {type: name, mentions: season}, inSeason: {type: bool, mutable: true}}
handles: {before-teleport: {}, placement.before-place: {}, placement.before-move-building: {}}

verbs:
  till:
    summary: Tills a tile, or clears a withered crop from it. Returns the plot.
    player: true
    primary: tile
    args: &where
      tile: &at {type: list, items: i32, expects: &pair {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}, summary: "The tile, as [x, y]."}
      scene: &scene {type: name, mentions: scene, optional: true, summary: The scene. The default is the actor's scene.}
    result: entity
    refusals:
      <<: &site_refusals
        bad-tile: &bad_tile A tile is not written as [x, y], or a size is not [width, height].
        no-such-scene: &no_scene The scene does not exist, or no scene was given and the actor is not in one.
        out-of-reach: The tile is too far from the player, or the player's scene is not running.
        cancelled: A hook cancelled the action.
      no-map: &no_map The scene has no map.
      out-of-bounds: The tile is outside the map.
      not-tillable: The tile's terrain is not tillable.
      blocked: &blocked A building or a solid entity is on the tile.
      already-tilled: The tile already has a plot.
  sow:
    summary: Sows the given crop or seed, or else the first seed in the actor's bag that can be sown. Returns the crop.
    player: true
    primary: tile
    args:
      tile: *at
      scene: *scene
      seed: {type: name, refersTo: item, optional: true}
      crop: {<<: *crop, optional: true}
      free: {type: bool, default: false, summary: "If true, no seed is taken from the actor. A player cannot set this."}
    result: name
    refusals:
      <<: *site_refusals
      not-tilled: &not_tilled The tile has no plot.
      blocked: *blocked
      already-sown: A living crop is already on the plot.
      not-a-seed: The item is not a seed, or is not the seed of the given crop.
      no-seed: The actor does not have the seed.
      out-of-season: The crop does not grow in this season.
      not-allowed: &not_allowed A player tried to sow with `free`, or to harvest into another entity's bag.
  water:
    summary: Waters a plot for today, whether or not it is sown.
    player: true
    primary: tile
    args: *where
    refusals: {<<: *site_refusals, not-tilled: *not_tilled, already-watered: The plot has already been watered today.}
  harvest:
    summary: Harvests a ripe crop into a bag, and returns the drops. Nothing is harvested unless all the drops fit.
    player: true
    primary: tile
    args: {tile: *at, scene: *scene, to: {type: entity, optional: true, summary: The entity that receives the drops. The default is the actor.}}
    result: *drops
    refusals:
      <<: *site_refusals
      not-tilled: *not_tilled
      no-crop: &no_crop The plot has no crop.
      withered: The crop has withered.
      not-ripe: The crop is not ripe yet.
      no-such-crop: The crop has been removed from the game.
      no-room: The drops do not fit in the bag.
      no-such-item: A hook chose an item that does not exist.
      bad-value: There is no entity to receive the drops, or a hook set a count below 0.
      not-allowed: *not_allowed
  clear_plot:
    summary: Removes a plot and its crop. With `keepSoil`, it removes only the crop.
    player: true
    primary: tile
    args: {tile: *at, scene: *scene, keepSoil: {type: bool, default: false}}
    refusals: {<<: *site_refusals, not-tilled: *not_tilled, no-crop: *no_crop}

  till_area:
    summary: Tills every tile in a rectangle that can be tilled. Returns the number of tiles tilled.
    args: &area
      tile: &corner {type: list, items: i32, expects: *pair, summary: "The top left tile, as [x, y]."}
      size: &size {type: list, items: i32, summary: "The size in tiles, as [width, height]."}
      scene: *scene
    result: i32
    refusals: &area_refusals
      bad-tile: *bad_tile
      no-such-scene: *no_scene
      no-map: *no_map
      too-large: The rectangle covers more than 1,000,000 of the map's tiles.
  sow_area:
    summary: Sows every plot in a rectangle that can be sown, without taking seeds. Returns the number of plots sown.
    args: {tile: *corner, size: *size, scene: *scene, crop: *crop}
    result: i32
    refusals: *area_refusals
  water_area: {summary: Waters every dry plot in a rectangle. Returns the number of plots watered., args: *area, result: i32, refusals: *area_refusals}
  water_all:
    summary: Waters every dry plot at once, as rain does. Returns the number of plots watered.
    primary: scene
    args: {scene: {type: name, mentions: scene, optional: true, summary: The scene to water. The default is every scene.}}
    result: i32
    refusals: {no-such-scene: *no_scene}

  get_plot:
    kind: query
    player: true
    summary: Returns the state of a tile's plot. The stage is empty if the crop has withered or was removed from the game.
    primary: tile
    args: *where
    result:
      fields: &state
        tilled: bool
        plot: entity
        tile: *tile
        crop: name
        stage: name
        index: {type: i32, summary: "The index of the stage, from 0."}
        age: f64
        daysLeft: {type: i32, summary: The days of growth until the crop is ripe.}
        ripe: bool
        watered: bool
        withered: bool
    refusals: {bad-tile: *bad_tile, no-such-scene: *no_scene}
  get_plots:
    kind: query
    player: true
    summary: Returns the state of every plot in a scene, row by row from the top left.
    primary: scene
    args: {scene: *scene}
    result: {type: list, fields: *state}
    refusals: {no-such-scene: *no_scene}

services:
  chores:
    functions:
      offer:
        summary: The handlers `harvest`, `water`, `sow` and `till`, which the `intent` kit calls.
        callback: true
        args: {act: bool, handler: {type: name, enum: [harvest, water, sow, till]}, actor: entity, scene: entity, x: i32, y: i32, item: name}
        result: bool

resources:
  state: {query: get_plots}

prompts:
  add_crop:
    summary: Add a crop with its seed, and grow it to a harvest.
    args:
      name: {summary: The crop to add.}
      details: {summary: "The crop's seasons, growing time and price.", default: Balance it against the game's other crops.}
    text: |
      Add the crop "${name}". ${details}

      1. Create two `item` documents: ID for the harvest, and ID_seed.
      2. Create the `crop` ID, with its `stages` and `seasons`. If the game has a shop, stock the seed there.
      3. `give_item` a seed, find a tillable tile with `show_map`, then `till` and `sow` it.
      4. `water` and `sleep` until `get_plot` says that it is ripe, and `harvest` it.

diagnostics:
  bad-range: A count's maximum is below its minimum.
  missing-item: "Warning: a crop's default seed or default drop is not an item in the game."
  unknown-season: "Warning: a crop names a season that the calendar does not have."
