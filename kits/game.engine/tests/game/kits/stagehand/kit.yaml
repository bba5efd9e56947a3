id: stagehand
version: 1.0.0
summary: Calls the services that the sample's other kits do not.
library: stagehand
abi: "1.0"
requires: {game.engine: "^1.0"}
config:
  type: object
  required: [formula, query, line, scene, dressing]
  properties:
    formula: {description: What `reckon` works out.}
    query: {description: It is only compiled.}
    line: {type: string, description: What `prompt` says.}
    scene: {type: string}
    dressing: {type: object, description: What is added to the scene.}
verbs:
  reckon: {kind: query, summary: Works out the formula., result: value, refusals: {bad-value: It cannot be worked out.}}
  prompt: {kind: query, personal: true, summary: Fills in the line., result: text}
  find_mark: {kind: query, summary: How far right the player is., result: f64, refusals: {no-such-place: There is no player.}}
services:
  dummies:
    functions:
      finish:
        summary: The factory of the kind `dummy`, which puts each on its mark.
        callback: true
        args: {entity: entity, archetype: name}
        refusals: {bad-value: The entity is dead.}
