id: meddler
version: 1.0.0
summary: Asks for a tick rate as a plugin would.
library: meddler
abi: "1.0"
requires: {game.engine: "^1.0"}
verbs:
  meddle: {summary: Passes on the refusal that it gets., args: {hz: {type: i32, minimum: 5, maximum: 120}}}
