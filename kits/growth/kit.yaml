id: growth
version: 1.1.0
summary: Stages by age, gated by a daily need.
library: growth
abi: "1.1"
requires: {calendar: "^1.0"}
tolerant: true

content:
  plan:
    summary: How something grows that no other kit describes.
    folder: growth
    schema:
      keys:
        stages:
          description: "In order, each a number of days, a name, or {id, days}."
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
              spriteRef: {type: string, description: For a kit that draws it.}
        tendingRequired: {type: boolean, default: false, description: Whether only the days on which it was tended count.}
        every: {type: integer, minimum: 1, maximum: 1000000, description: The days of a cycle once it is mature.}
mistakes: [no-such-plan]
moddable: [plan, growing, start_growth, stop_growth, tend, grow, before-grow]

components:
  growing:
    fields:
      plan: {type: name, summary: "A plan's id, or KIND/ID for another kit's. With none it does not grow."}
      age: &age {type: f64, minimum: -1000000000, maximum: 1000000000, summary: The days that have counted.}
      stage: {type: name, summary: As last announced. Each day's end brings it into line with the age.}
      tended: {type: bool, summary: Whether today's need has been met.}

listens: [day-end]
events:
  growth-start: {summary: Something follows a plan from this stage., fields: {target: entity, kind: name, id: name, stage: name}}
  growth-stop: {summary: Something no longer follows its plan., fields: {target: entity, plan: name}}
  growth-tended: {summary: The verb `tend` has met today's need., fields: {target: entity, actor: entity}}
  growth-stage:
    summary: Something has reached another stage.
    fields:
      target: entity
      kind: {type: name, summary: The content kind that its plan came from.}
      id: {type: name, summary: That document's id.}
      stage: name
      index: {type: i32, summary: From 0.}
      mature: {type: bool, summary: Whether this stage is the last.}
  growth-cycle:
    summary: Something mature has finished `count` cycles.
    fields: {target: entity, kind: name, id: name, count: i32}
hooks:
  before-grow:
    summary: Can change how many days the day that has ended counts for, or keep it from counting.
    fields: {target: entity, kind: name, id: name, stage: name, age: f64, days: {type: f64, mutable: true}}

verbs:
  start_growth:
    summary: Makes an entity follow a plan. Today's tending is kept.
    primary: plan
    args: {plan: name, target: &self {type: entity, default: self}, age: {<<: *age, default: 0}}
    refusals: {no-such-plan: The game has no such plan.}
  stop_growth:
    summary: Takes away its plan and age.
    primary: target
    args: {target: *self}
    refusals: {not-growing: &not_growing It follows no plan that the game has.}
  tend:
    summary: Meets today's need.
    primary: target
    args: {target: *self}
    refusals: {not-growing: *not_growing, already-tended: It has been tended today.}
  grow:
    summary: Adds days at once, tended or not. It asks no hook.
    primary: days
    args: {days: {type: f64, default: 1, minimum: 0, maximum: 1000000}, target: *self}
    refusals: {not-growing: *not_growing}
  get_growth:
    kind: query
    summary: How far something has come.
    primary: target
    args: {target: *self}
    result:
      fields:
        plan: name
        stage: name
        index: i32
        age: f64
        daysLeft: {type: i32, summary: "Until it is mature, or after that until the cycle ends."}
        mature: bool
        tended: bool
    refusals: {not-growing: *not_growing}

services:
  plans:
    functions:
      add:
        summary: Checks `stages` from your own content and makes the plan KIND/ID. It gives the days to maturity.
        compile: true
        args:
          kind: name
          id: name
          stages: value
          last: {type: name, summary: The stage that follows when the last one listed has days.}
          tendingRequired: bool
          every: {type: i32, summary: "The days of a cycle once it is mature, or 0 for none."}
        result: {fields: {plan: name, days: f64}}

diagnostics:
  duplicate-stage: Two stages with one name.
  unused-days: "A warning: days on a last stage that is itself named `mature`, `ripe` or `adult`."
  unnamed-stage: "A warning: a stage has a sprite, and no name to find it by."
