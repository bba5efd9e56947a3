id: chance
version: 1.0.0
summary: Rolls, and weighted tables as content.
library: chance
abi: "1.0"
optional: {inventory: "^1.0"}   # Only so that `check` knows the items.
tolerant: true

content:
  table:
    summary: Entries of which one is picked by weight, and drops that each come by their own chance.
    folder: tables
    schema:
      keys:
        entries:
          description: A list of entries, or a map from a value to its weight or entry.
          type: [array, object]
          items: &entry
            keys:
              item: &item {type: string, refersTo: inventory.item}
              value: {description: Anything else.}
              table: &table {type: string, refersTo: table, description: Is rolled `count` times.}
              nothing: {const: true}
              count: &range
                description: "A number, [min, max] or {min, max}. By default 1."
                type: [integer, array, object]
                minimum: 0
                maximum: 1000000000
                items: &end {type: integer, minimum: 0, maximum: 1000000000}
                minItems: 2
                maxItems: 2
                required: [min, max]
                keys: {min: *end, max: *end}
              weight: &weight {type: number, minimum: 0, maximum: 1.0e+15, description: By default 1.}
          additionalProperties: {<<: *entry, type: [number, object], minimum: 0, maximum: 1.0e+15}
        items:
          description: More entries, as a map from an item to its weight.
          type: object
          propertyNames: {refersTo: inventory.item}
          additionalProperties: *weight
        rolls: *range
        drops:
          type: array
          items:
            keys:
              item: *item
              value: {}
              table: *table
              count: *range
              chance: {type: number, minimum: 0, maximum: 1, description: By default 1.}
mistakes: [bad-range, no-such-table]
moddable: [table, roll, roll_table, before-roll-table]

hooks:
  before-roll-table:
    summary: Can keep a table from being rolled, or choose another. A table within a table is not asked about.
    fields: {table: {type: name, refersTo: table, mutable: true}}

verbs:
  chance:
    kind: condition
    summary: Holds with this probability, and draws each time that it is asked.
    primary: probability
    args:
      probability: {type: f64, minimum: 0, maximum: 1}
      stream: &stream {type: name, optional: true, summary: Keeps these draws apart from all others.}
  roll:
    summary: Gives a whole number from min to max, both included.
    primary: max
    args: {min: {type: i64, default: 1}, max: i64, stream: *stream}
    result: i64
    refusals: {bad-range: The max is below the min.}
  roll_table:
    summary: Rolls a table and gives what came. It grants nothing.
    primary: table
    args: {table: {type: name, refersTo: table}, stream: {type: name, optional: true, summary: By default the table's own.}}
    result:
      fields:
        item: {type: name, summary: This and the next two are of the first result.}
        value: value
        count: {type: i32, summary: It is 0 when nothing came.}
        results: &results {type: list, fields: {item: name, value: value, count: i32}}
        items: {type: value, summary: "All the items, as a map from id to count."}
    refusals: &table_refusals {no-such-table: The game has no such table., cancelled: A hook said no.}

services:
  tables:
    summary: >-
      For other kits. Each gives what came, in order: an item, a value or both, with a count of at least 1. The same item
      may come twice. The draws are undone if your verb then refuses.
    functions:
      roll: {summary: As `roll_table`., args: {table: {type: name, refersTo: table}, stream: name}, result: *results, refusals: *table_refusals}
      roll_inline:
        summary: >-
          Rolls a table from your own content: one of `entries` by weight, then each of `drops` by its chance. Name a
          stream, such as your kit's id, so that you change no one else's draws.
        args:
          entries:
            type: list
            fields: {item: name, min: &one {type: i32, default: 1}, max: *one, weight: {type: f64, default: 1}}
          drops:
            type: list
            fields: {item: name, min: *one, max: *one, chance: {type: f64, default: 1}}
          stream: name
        result: *results
        refusals: {bad-range: "A count, weight or chance is impossible."}

diagnostics:
  empty-table: No entries and no drops, or every weight 0.
  bad-entry: An entry or drop that names nothing, or a table or `nothing` beside something else.
  bad-range: A range that ends below its start.
  table-cycle: A table that holds itself. The message shows the loop.
  limit-exceeded: Tables nested more than 32 deep, or a roll that could make more than 100,000 picks.
