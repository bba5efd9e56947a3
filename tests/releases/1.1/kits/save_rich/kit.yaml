id: save_rich
version: 1.0.0
summary: Holds and stirs every kind of state that a world has.
library: save_rich
abi: "1.0"

config:
  type: object
  additionalProperties: false
  properties:
    population: {type: integer, minimum: 0, maximum: 1000000, default: 6}
    speed: {type: number, default: 1}

content:
  species:
    summary: What creatures are born as. A game need have none.
    folder: species
    schema: {type: object, additionalProperties: false, properties: {size: {type: number, default: 1}}}

state:
  stirs: i64
  rings: i64
  lastAlarm: {type: i64, summary: A timer's handle.}
  motto: {type: text, default: onward}
  favourite: entity
  diary: {type: list, fields: {tick: i64, line: text, mood: name}}
  anything: value

components:
  position: {fields: {x: f32, y: f64}}
  creature:
    requires: [position]
    fields:
      species: {type: name, refersTo: species}
      size: {type: f64, default: 1}
      rival: entity
  sample:
    summary: A field of every type.
    fields:
      flag: bool
      tiny: u8
      small: u16
      whole: i32
      natural: u32
      wide: i64
      single: f32
      precise: f64
      tag: name
      other: entity
      note: text
      scores: {type: list, items: i32}
      anything: value
  bag:
    fields:
      slots: {type: list, fields: {item: name, label: text, weight: f32, marks: {type: list, items: text}}}
  marked: {summary: Has no fields.}

listens: [rang]
events:
  rang: {summary: A timer has fired., fields: {who: entity, word: text, mood: name}}

verbs:
  stir: {summary: Makes random changes of every kind., primary: times, args: {times: {type: u8, default: 1}}}
  breed: {summary: Spawns creatures., primary: count, args: {count: {type: u8, default: 1}}}
  cull: {summary: Despawns creatures., primary: count, args: {count: {type: u8, default: 1}}}
  shift: {summary: Makes a scene or changes the state of one.}
  alarm:
    summary: Sets a timer that no entity owns.
    primary: delay
    args: {delay: {type: u16, minimum: 1, default: 1}, period: {type: u16, default: 0}}
  write: {summary: Adds to the diary and to the payload., primary: line, args: {line: text}}
  ledger: {kind: query, summary: The payload's text., result: text}

systems:
  drift: {phase: physics}
  churn: {phase: update, every: 3}
