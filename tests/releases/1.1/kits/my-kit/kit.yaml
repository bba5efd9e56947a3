# The kit's manifest. `kithost docs manifest` describes every key.
id: my-kit
version: 0.1.0
summary: A counter that rises every 30 ticks, and a verb that subtracts from it.
library: my_kit
abi: "1.0"

config:
  keys:
    step: {type: integer, minimum: 1, maximum: 1000, default: 1, description: The amount added every 30 ticks.}

state: {total: i64}

systems:
  count: {every: 30}

events:
  counted: {fields: {total: i64}, narrate: "the count is {total}"}

verbs:
  take:
    summary: Subtracts an amount from the counter, and returns the new total.
    primary: amount
    args: {amount: {type: i64, minimum: 1, default: 1}}
    result: i64
    refusals: {too-few: The counter is less than the amount.}
