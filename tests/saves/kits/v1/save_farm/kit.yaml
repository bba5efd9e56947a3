id: save_farm
version: 1.0.0
summary: A kit that is rebuilt and updated under its saves.
library: save_farm
abi: "1.0"
config:
  type: object
  properties:
    wage: {type: integer, default: 0, description: Coins for each tick.}
    failIn: {type: string, default: ""}
    autosaveAt: {type: integer, default: -1}
content:
  crop: {folder: crops, schema: {type: object, properties: {price: {type: integer, default: 1}}}}
state: {starts: i32, coins: i32, harvests: i32, poisoned: bool}
components:
  plant: {fields: {crop: {type: name, refersTo: crop}, height: i32}}
listens: [ripened]
events:
  ripened: {fields: {plant: entity}}
verbs:
  sow: {primary: name, args: {name: name, crop: {type: name, optional: true}}}
  uproot: {primary: plant, args: {plant: entity}}
  spoil: {summary: Changes state and then fails.}
systems:
  grow: {}
