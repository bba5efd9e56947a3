id: patron
version: 1.0.0
summary: Calls its dependencies while the game compiles.
library: patron
abi: "1.1"
requires: {sampler: "^2.0", game.engine: "^1.0"}
config: {keys: {sum: {}}}
verbs:
  work_out: {kind: query, result: value}
