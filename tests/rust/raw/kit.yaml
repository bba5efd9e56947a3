# `kithost docs manifest` lists every key.
id: my-kit
version: 0.1.0
summary: Counts, and lets some of the count be taken.
library: my_kit
abi: "1.0"

config:
  type: object
  additionalProperties: false
  properties:
    step: {type: integer, minimum: 1, maximum: 1000, default: 1, description: What each count adds.}

state: {total: i64}

systems:
  count: {every: 30}

events:
  counted: {fields: {total: i64}, narrate: "the count is {total}"}

verbs:
  take:
    summary: Takes from the count, and gives what is left.
    primary: amount
    args: {amount: {type: i64, minimum: 1, default: 1}}
    result: i64
    refusals: {too-few: The count is below that amount.}
