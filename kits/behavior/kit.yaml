id: behavior
version: 1.1.0
summary: State machines, in which schedules and quests are written.
library: behavior
abi: "1.1"
requires: {game.engine: "^1.0"}
optional: {calendar: "^1.0"}
tolerant: true

config:
  keys:
    dayStart:
      description: What the clock shows at a day's first tick. A day lasts 24 hours.
      type: string
      default: "06:00"

content:
  statemachine:
    summary: States, what leads from one to another, and whom they are for.
    folder: statemachines
    schema:
      required: [initial, states]
      keys:
        on: {description: "An instance, {archetype}, {tag} or {scene}, or a list of them. Else the world."}
        everywhere: {type: boolean, default: false, description: Whether it also runs in paused and left scenes.}
        initial: {type: string}
        transitions:
          description: From any state. They are tried before the state's own.
          type: array
          items:
            keys:
              <<: &transition
                when: {description: "A trigger, as in a script. With no trigger or time it is tested every tick."}
                at: {description: 'A tick of the day, "HH:MM", or {tickInDay or time, days, seasons}. Made up for when skipped.'}
                onSchedule: {description: The same as `at`.}
                onTime: {description: "As `at`, but missed when skipped."}
                after: {description: The ticks that must have passed in the state.}
                if: {}
                to: {type: string, description: Without it only `then` runs.}
                then: {}
              from: {type: [string, array], items: {type: string}, description: Only from these states.}
        states:
          type: object
          minProperties: 1
          propertyNames: {minLength: 1, defines: state}
          additionalProperties:
            keys:
              onEnter: {}
              onExit: {}
              forced: {type: boolean, default: false, description: "A verb or a hook leads here, so no transition need."}
              transitions:
                type: array
                items: {keys: *transition}
names: {state: {summary: Add it under a state machine's `states`.}}
mistakes: [no-such-state, ambiguous]
moddable: [config, statemachine, set_machine_state, before-state-change]

components:
  machines:
    summary: The state machines that it runs.
    fields:
      runs:
        type: list
        fields:
          machine: {type: name, refersTo: statemachine}
          state: name
          pending: {type: bool, summary: The state's entry actions have yet to run.}
          ticks: {type: i64, summary: "In this state, as far as an `after` asks."}
          day: {type: i64, summary: "With tickInDay, how far its times have been dealt with."}
          tickInDay: i64
      states: {type: value, path: states, summary: "Each machine's state, to be read."}
  parked-states:
    summary: Where its machines were before an edit took the state, or the machine, away from it.
    fields:
      runs:
        type: list
        fields:
          machine: {type: name, refersTo: statemachine}
          state: name
          ticks: i64
  machines-awake: {summary: One of its machines needs more than events.}

listens: [path-change, calendar.time-tick, calendar.day-end]
events:
  machine-start:
    summary: An entity has gained a machine.
    fields: {entity: entity, machine: &machine {type: name, refersTo: statemachine}, state: &state {type: name, mentions: state}}
  machine-stop:
    summary: A machine is no longer `on` an entity that still lives.
    fields: {entity: entity, machine: *machine, state: *state}
  state-change:
    summary: A machine has left one state for another, or for the same again.
    fields: {entity: entity, machine: *machine, from: *state, to: *state}
    narrate: "{machine}: {from} turns to {to}"

hooks:
  before-state-change:
    summary: Can keep a machine in its state, or choose another.
    fields: {entity: entity, machine: *machine, from: *state, to: {<<: *state, mutable: true}}

verbs:
  get_machine_state:
    kind: query
    summary: The state that a machine is in.
    primary: machine
    args:
      machine: *machine
      target: &target {type: entity, optional: true, summary: "By default self, or the only one that runs the machine."}
    result: name
    refusals: &finding
      not-running: The target does not run that machine.
      ambiguous: Several machines or entities could be meant.
  in_state:
    kind: condition
    summary: Whether a machine is in this state.
    primary: state
    args: &state_args
      state: *state
      machine: {type: name, refersTo: statemachine, optional: true, summary: By default the one that has this state.}
      target: *target
    refusals: &state_refusals {<<: *finding, no-such-state: The machine has no such state.}
  set_machine_state:
    summary: Takes a machine to a state, with its exit and entry actions.
    primary: state
    args: *state_args
    refusals:
      <<: *state_refusals
      busy: "The machine is in the middle of a transition, or too many are."
      cancelled: A hook said no.

services:
  triggers:
    functions:
      fire:
        summary: The engine calls this when a transition's `when` is met.
        callback: true
        args: {token: u32, self: entity, actor: entity, serial: i64}
        refusals: {not-allowed: A tool called it.}

systems:
  poll: {summary: Tests the transitions that have no trigger.}

messages:
  restarted: Part of this game has changed, so some of what was going on begins again.

diagnostics:
  unknown-state: "`initial`, `to` or `from` names no state."
  unreachable-state: "A warning: no transition leads there, and it is not `forced`."
  idle-transition: It has neither `to` nor `then`.
  two-triggers: It has two times, or a time and a trigger.
  bad-time: A time or `after` is malformed.
  never-comes: "A warning: the calendar has no such tick, day or season."
  needs-calendar: A time is used in a game with no calendar.
