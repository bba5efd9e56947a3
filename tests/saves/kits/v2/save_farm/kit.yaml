id: save_farm
version: 2.0.0
summary: As 1.0, with things renamed, `coins` of another type, and `poisoned` gone.
library: save_farm
abi: "1.0"
config:
  type: object
  properties:
    wage: {type: integer, default: 0, description: Coins for each tick.}
    failIn: {type: string, default: ""}
    readsPoison: {type: boolean, default: false}
    autosaveAt: {type: integer, default: -1}
content:
  crop: {folder: crops, schema: {type: object, properties: {price: {type: integer, default: 1}}}}
state: {starts: i32, coins: f64, reaped: {type: i32, renamedFrom: harvests}}
components:
  shoot:
    renamedFrom: plant
    fields: {stature: {type: i32, renamedFrom: height}, crop: {type: name, refersTo: crop}, roots: i32}
listens: [matured]
events:
  matured: {renamedFrom: ripened, fields: {plant: entity}}
verbs:
  sow: {primary: name, args: {name: name, crop: {type: name, optional: true}}}
  uproot: {primary: plant, args: {plant: entity}}
  spoil: {summary: Changes state and then fails.}
systems:
  grow: {}
