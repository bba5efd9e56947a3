id: sampler
version: 2.0.0
summary: Uses each part of the safe Rust API, and reports what it saw.
library: sampler
abi: "1.1"
requires: {calendar: "^1.0"}
optional: {weather: "^1.0"}

config:
  keys:
    greeting: {type: string, default: héllo}
    maxDepth: {type: integer}
content:
  ore:
    folder: ores
    schema: {required: [weight], keys: {weight: {type: number}, tags: {type: array, items: {type: string}}}}
diagnostics: {negative-weight: A weight below 0.}

state:
  grams: i32
  motto: {type: text, default: "a \"b\"\n"}
  alarm: i64
  scenes: i32

components:
  position: {fields: {x: f32, y: {type: f64, default: 2}}}
  velocity: {fields: {dx: {type: f32, default: 1}}}
  frozen: {}
  bag:
    fields:
      label: {type: text, default: plain}
      slots: {type: list, fields: {title: text, wet: bool, counts: {type: list, items: u16}}}
      extra: value
  # These are awkward in Rust.
  option: {fields: {type: u8, self: bool, maxHp: i32, max_hp: i32, id: i64}}
  vec: {}
  self: {}

listens: [bell, day-start, weather.weather-change]
events:
  bell: {fields: {words: text}}
  heard: {fields: {words: text, tick: i64}}
handles: {before-trade: {}, before-sleep: {}}
hooks:
  before-trade:
    fields: {item: name, price: {type: i32, mutable: true}, remark: {type: text, mutable: true}}

systems:
  drift: {}

verbs:
  populate: {result: {type: list, items: entity}}
  rearrange: {}
  survey: {kind: query, result: text}
  pack:
    args: {label: text, extra: {type: value, optional: true}}
    result: {fields: {label: text, slots: {type: list, fields: {title: text, total: i32}}, extra: value, gaveExtra: bool}}
  trade: {primary: item, args: {item: {type: name, enum: [apple, pear, plum]}}, result: text, refusals: {cancelled: A hook said no.}}
  ring: {primary: delay, args: {delay: {type: u32, minimum: 1, maximum: 9}}, result: i64}
  roll: {result: {fields: {ore: name, die: i64, unit: f64}}}
  relay: {args: {verb: text, args: {type: value, optional: true}}, result: value}
  describe: {kind: query, result: text}
  angles: {kind: query, args: {x: f64, y: f64}, result: {type: list, items: f64}}
  is_heavy: {kind: condition}
  blunder: {primary: how, args: {how: text}}
services:
  sums:
    functions:
      twice: {args: {number: i32}, result: i32}
      enroll: {compile: true, args: {member: text}, result: i32}
