id: surveyor
version: 1.0.0
summary: Passes on what the grid's service answers, so that tests can ask.
library: surveyor
abi: "1.0"
requires: {grid: "^1.0"}
verbs:
  survey_scene: {kind: query, primary: scene, args: {scene: {type: name, enum: [main, field, village]}}, result: entity}
  survey_at:
    kind: query
    args: {scene: entity, x: i32, y: i32}
    result: {fields: {inside: bool, walkable: bool, buildable: bool, water: bool, tillable: bool, kind: name, changed: bool}}
  survey_size: {kind: query, args: {scene: entity}, result: {fields: {width: i32, height: i32}}}
  survey_flags:
    kind: query
    args: {scene: entity, x: &start {type: i32, default: 0}, y: *start, width: &all {type: i32, default: 4096}, height: *all}
    result: {fields: {width: i32, height: i32, flags: {type: list, items: u8}}}
  survey_occupants:
    kind: query
    args: {scene: entity, x: i32, y: i32, width: {type: i32, default: 1}, height: {type: i32, default: 1}}
    result: {type: list, fields: {entity: entity, solid: bool, x: i32, y: i32, width: i32, height: i32}}
  survey_walls:
    kind: query
    args: {scene: entity, x: i32, y: i32, width: {type: i32, default: 1}, height: {type: i32, default: 1}}
    result:
      fields:
        shapes: {type: list, fields: {first: u32, count: u32, closed: bool, oneWay: bool, layer: name, kind: name, tileX: i32, tileY: i32}}
        points: {type: list, fields: {x: f64, y: f64}}
