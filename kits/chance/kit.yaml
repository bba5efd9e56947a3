id: chance
version: 1.0.0
summary: Random numbers, probabilities and weighted loot tables.
library: chance
abi: "1.0"
optional: {inventory: "^1.0"}   # Only so that `check` knows the items.
tolerant: true

content:
  table:
    summary: A loot table. One of its `entries` is picked by weight, and each of its `drops` is rolled separately.
    folder: tables
    schema:
      keys:
        entries:
          description: A list of entries, or a map from each value to its weight or entry.
          type: [array, object]
          items: &entry
            keys:
              item: &item {type: string, refersTo: inventory.item}
              value: {description: "Any value to return, beside or instead of an item."}
              table: &table {type: string, refersTo: table, description: "Another table, which is rolled `count` times."}
              nothing: {const: true}
              count: &range
                description: "How many: an integer, [min, max] or {min, max}. The default is 1."
                type: [integer, array, object]
                minimum: 0
                maximum: 1000000000
                items: &end {type: integer, minimum: 0, maximum: 1000000000}
                minItems: 2
                maxItems: 2
                required: [min, max]
                keys: {min: *end, max: *end}
              weight: &weight {type: number, minimum: 0, maximum: 1.0e+15, description: The relative likelihood of being picked. The default is 1.}
          additionalProperties: {<<: *entry, type: [number, object], minimum: 0, maximum: 1.0e+15}
        items:
          description: More entries, as a map from each item to its weight.
          type: object
          propertyNames: {refersTo: inventory.item}
          additionalProperties: *weight
        rolls: *range
        drops:
          description: Results that are rolled separately, each with its own `chance`.
          type: array
          items:
            keys:
              item: *item
              value: {}
              table: *table
              count: *range
              chance: {type: number, minimum: 0, maximum: 1, description: The probability of this drop. The default is 1.}
mistakes: [bad-range, no-such-table]
moddable: [table, roll, roll_table, before-roll-table]

hooks:
  before-roll-table:
    summary: Runs before a table is rolled, but not for nested tables. Can change `table`, or cancel the roll.
    fields: {table: {type: name, refersTo: table, mutable: true}}

verbs:
  chance:
    kind: condition
    summary: True with the given probability. Each test draws a new random number.
    primary: probability
    args:
      probability: {type: f64, minimum: 0, maximum: 1}
      stream: &stream {type: name, optional: true, summary: The name of a random stream that keeps these draws separate from all others.}
  roll:
    summary: Returns a random integer from `min` to `max`, inclusive.
    primary: max
    args: {min: {type: i64, default: 1}, max: i64, stream: *stream}
    result: i64
    refusals: {bad-range: "`max` is below `min`."}
  roll_table:
    summary: Rolls a loot table and returns the results. It puts nothing in a bag.
    primary: table
    args: {table: {type: name, refersTo: table}, stream: {type: name, optional: true, summary: The random stream to draw from. The default is the table's own stream.}}
    result:
      fields:
        item: {type: name, summary: The first result's item. `value` and `count` are also those of the first result.}
        value: value
        count: {type: i32, summary: "The first result's count, or 0 if there are no results."}
        results: &results {type: list, fields: {item: name, value: value, count: i32}}
        items: {type: value, summary: "All the items rolled, as a map from id to count."}
    refusals: &table_refusals {no-such-table: The table does not exist., cancelled: A hook cancelled the action.}

services:
  tables:
    summary: Rolls loot tables for other kits.
    functions:
      roll: {summary: "Rolls a loot table as `roll_table` does, and returns the list of results.", args: {table: {type: name, refersTo: table}, stream: name}, result: *results, refusals: *table_refusals}
      roll_inline:
        summary: Picks one of `entries` by weight, then rolls each of `drops`. Name a stream, such as your kit's id, so that other draws are unaffected.
        args:
          entries:
            type: list
            fields: {item: name, min: &one {type: i32, default: 1}, max: *one, weight: {type: f64, default: 1}}
          drops:
            type: list
            fields: {item: name, min: *one, max: *one, chance: {type: f64, default: 1}}
          stream: name
        result: *results
        refusals: {bad-range: "A count, weight or chance is out of range."}

diagnostics:
  empty-table: A table has no entries and no drops, or all its weights are 0.
  bad-entry: An entry or drop names no result, or combines `table` or `nothing` with another result.
  bad-range: A range's maximum is below its minimum.
  table-cycle: A table contains itself. The message shows the cycle.
  limit-exceeded: Tables are nested more than 32 deep, or one roll could make more than 100,000 picks.
