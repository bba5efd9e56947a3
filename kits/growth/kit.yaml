id: growth
version: 1.1.0
summary: Makes entities grow through stages day by day, optionally only when they are tended.
library: growth
abi: "1.1"
requires: {calendar: "^1.0"}
tolerant: true

content:
  plan:
    summary: A growth plan, for an entity that is not a crop or an animal.
    folder: growth
    schema:
      keys:
        stages:
          description: The stages of growth, in order. Each is a number of days, a name, or {id, days}.
          type: [array, integer]
          minimum: 0
          maximum: 1000000
          minItems: 1
          items:
            type: [integer, string, object]
            minimum: 0
            maximum: 1000000
            minLength: 1
            keys:
              id: {type: string, minLength: 1}
              days: {type: integer, minimum: 0, maximum: 1000000}
              spriteRef: {type: string, description: The id of a sprite. This kit does not draw it.}
        tendingRequired: {type: boolean, default: false, description: "If true, the entity grows only on days when it was tended."}
        every: {type: integer, minimum: 1, maximum: 1000000, description: "The length of a repeating cycle in days. Once mature, the entity raises `growth-cycle` after each cycle."}
mistakes: [no-such-plan]
moddable: [plan, growing, start_growth, stop_growth, tend, grow, before-grow]

components:
  growing:
    summary: Makes an entity grow according to a plan.
    fields:
      plan: {type: name, summary: "A plan's id, or KIND/ID for a plan from another kit. If empty, the entity does not grow."}
      age: &age {type: f64, minimum: -1000000000, maximum: 1000000000, summary: The number of days that the entity has grown.}
      stage: {type: name, summary: The stage that was last announced. It is updated from the age at the end of each day.}
      tended: {type: bool, summary: Whether the entity has been tended today.}

listens: [day-end]
events:
  growth-start: {summary: "An entity has started to follow a plan, at the given stage.", fields: {target: entity, kind: name, id: name, stage: name}}
  growth-stop: {summary: An entity has stopped following its plan., fields: {target: entity, plan: name}}
  growth-tended: {summary: An entity has been tended for today by `tend`., fields: {target: entity, actor: entity}}
  growth-stage:
    summary: An entity has reached another stage of growth.
    fields:
      target: entity
      kind: {type: name, summary: "The kind of content that defines the plan, such as `plan`, `crop` or `animal`."}
      id: {type: name, summary: The id of the document that defines the plan.}
      stage: name
      index: {type: i32, summary: "The index of the stage, from 0."}
      mature: {type: bool, summary: True if this is the last stage.}
  growth-cycle:
    summary: A mature entity has completed `count` cycles.
    fields: {target: entity, kind: name, id: name, count: i32}
hooks:
  before-grow:
    summary: Runs at the end of a day, before an entity grows. Can change how many `days` it grows, or cancel.
    fields: {target: entity, kind: name, id: name, stage: name, age: f64, days: {type: f64, mutable: true}}

verbs:
  start_growth:
    summary: Makes an entity follow a plan. An entity that was tended today stays tended.
    primary: plan
    args: {plan: name, target: &self {type: entity, default: self}, age: {<<: *age, default: 0}}
    refusals: {no-such-plan: The plan does not exist.}
  stop_growth:
    summary: Clears an entity's plan and age.
    primary: target
    args: {target: *self}
    refusals: {not-growing: &not_growing "The entity has no plan, or its plan has been removed from the game."}
  tend:
    summary: Marks an entity as tended for today.
    primary: target
    args: {target: *self}
    refusals: {not-growing: *not_growing, already-tended: The entity has already been tended today.}
  grow:
    summary: Adds days to an entity's age at once, even if it is not tended. It does not run `before-grow`.
    primary: days
    args: {days: {type: f64, default: 1, minimum: 0, maximum: 1000000}, target: *self}
    refusals: {not-growing: *not_growing}
  get_growth:
    kind: query
    summary: Returns an entity's plan, stage and age.
    primary: target
    args: {target: *self}
    result:
      fields:
        plan: name
        stage: name
        index: i32
        age: f64
        daysLeft: {type: i32, summary: "The days until the entity is mature or, once mature, until its cycle ends."}
        mature: bool
        tended: bool
    refusals: {not-growing: *not_growing}

services:
  plans:
    summary: Lets other kits define growth plans in their own content.
    functions:
      add:
        summary: Validates `stages` from your kit's content and adds the plan KIND/ID. Returns the plan's name and its days to maturity.
        compile: true
        args:
          kind: name
          id: name
          stages: value
          last: {type: name, summary: The name of the final stage to add if the last listed stage has days.}
          tendingRequired: bool
          every: {type: i32, summary: "The length in days of the cycle after maturity, or 0 for no cycle."}
        result: {fields: {plan: name, days: f64}}

diagnostics:
  duplicate-stage: Two stages have the same name.
  unused-days: "Warning: a last stage named `mature`, `ripe` or `adult` has days, which are ignored."
  unnamed-stage: "Warning: a stage has a sprite but no `id`, so the sprite cannot be looked up."
