id: game.engine
version: 1.0.0
summary: Sets the tick rate and how often each system runs.
library: game_engine
abi: "1.0"

config:
  type: object
  additionalProperties: false
  properties:
    tick:
      type: object
      additionalProperties: false
      properties:
        hz: {type: integer, minimum: 5, maximum: 120, default: 30, description: Ticks in a second.}
        maxCatchUp:
          description: The most ticks that one frame of real time may run. Time beyond is dropped.
          type: integer
          minimum: 1
          maximum: 1000
          default: 4
        systems:
          description: "Periods by system or kit, as a number of ticks or {every, offset, hz}."
          type: object
          additionalProperties:
            type: [integer, object]
            minimum: 1
            additionalProperties: false
            properties:
              every: {type: integer, minimum: 1}
              offset: {type: integer, minimum: 0}
              hz: {type: number, exclusiveMinimum: 0}

events:
  tick-rate-change:
    summary: The rate changes from the next tick.
    fields: {from: i32, to: i32}

verbs:
  set_tick_rate:
    summary: Changes this world's tick rate.
    primary: hz
    args: {hz: {type: i32, minimum: 5, maximum: 120}}
    refusals: {not-moddable: A plugin asked.}
  get_tick_rate: {kind: query, summary: Ticks in a second., result: i32}
