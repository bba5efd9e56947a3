id: moon
version: 1.0.0
summary: A moon with four phases over 28 days, for rules to react to.
library: moon
abi: "1.0"
requires: {calendar: "^1.0"}

state:
  phase: {type: name, enum: [new, waxing, full, waning], path: world.moon, summary: The current phase of the moon.}

listens: [day-start]
events:
  moon-change:
    summary: The moon has entered another phase this morning.
    fields: {from: name, to: name}
    narrate: "the moon is {to}"

verbs:
  days_until_moon:
    kind: query
    summary: Returns the number of days until a phase begins, or 0 during that phase.
    primary: phase
    args: {phase: {type: name, enum: [new, waxing, full, waning]}}
    result: i64
