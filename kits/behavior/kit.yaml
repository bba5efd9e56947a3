id: behavior
version: 1.1.0
summary: State machines, for doors, characters' schedules and quests.
library: behavior
abi: "1.1"
requires: {game.engine: "^1.0"}
optional: {calendar: "^1.0"}
tolerant: true

config:
  keys:
    dayStart:
      description: The time on the clock at a day's first tick. A day lasts 24 hours on the clock.
      type: string
      default: "06:00"

content:
  statemachine:
    summary: A state machine, with its states, its transitions and the entities that run it.
    folder: statemachines
    schema:
      required: [initial, states]
      keys:
        on: {description: "The entities that run the machine, as an instance, {archetype}, {tag}, {scene} or a list of these. The default is the world."}
        everywhere: {type: boolean, default: false, description: Whether the machine also runs in scenes that are paused or have been left.}
        initial: {type: string}
        transitions:
          description: The transitions from any state. They are tried before the current state's own transitions.
          type: array
          items:
            keys:
              <<: &transition
                when: {description: "A trigger, as in a script. A transition with no trigger and no time is tested on every tick."}
                at: {description: 'A time of day, as a tick of the day, "HH:MM" or {tickInDay or time, days, seasons}. A skipped time is caught up later.'}
                onSchedule: {description: Another name for `at`.}
                onTime: {description: "A time of day, written like `at`. A skipped time is missed, not caught up."}
                after: {description: How many ticks must have passed in the current state.}
                if: {description: Conditions that must hold for the transition to be taken.}
                to: {type: string, description: "The next state. Without `to`, only `then` runs."}
                then: {description: The actions that run when the transition is taken.}
              from: {type: [string, array], items: {type: string}, description: Limits the transition to these states.}
        states:
          type: object
          minProperties: 1
          propertyNames: {minLength: 1, defines: state}
          additionalProperties:
            keys:
              onEnter: {description: The actions that run when the machine enters this state.}
              onExit: {description: The actions that run when the machine leaves this state.}
              forced: {type: boolean, default: false, description: Whether only a verb or a hook leads to this state. It turns off the warning `unreachable-state`.}
              transitions:
                type: array
                items: {keys: *transition}
names: {state: {summary: Add it under a state machine's `states`.}}
mistakes: [no-such-state, ambiguous]
moddable: [config, statemachine, set_machine_state, before-state-change]

components:
  machines:
    summary: The state machines that an entity runs.
    fields:
      runs:
        type: list
        fields:
          machine: {type: name, refersTo: statemachine}
          state: name
          pending: {type: bool, summary: Whether the state's `onEnter` actions have yet to run.}
          ticks: {type: i64, summary: "The ticks spent in this state, counted up to the longest `after`."}
          day: {type: i64, summary: "With `tickInDay`, the moment up to which the machine's times have been handled."}
          tickInDay: i64
      states: {type: value, path: states, summary: Each machine's current state. It is only for reading.}
  parked-states:
    summary: The states that an entity's machines were in before an edit removed the state or the machine.
    fields:
      runs:
        type: list
        fields:
          machine: {type: name, refersTo: statemachine}
          state: name
          ticks: i64
  machines-awake: {summary: "Marks an entity with a machine that needs checking on ticks, and not only on events."}

listens: [path-change, calendar.time-tick, calendar.day-end]
events:
  machine-start:
    summary: A state machine started on an entity.
    fields: {entity: entity, machine: &machine {type: name, refersTo: statemachine}, state: &state {type: name, mentions: state}}
  machine-stop:
    summary: A state machine stopped, because its `on` no longer matches a living entity.
    fields: {entity: entity, machine: *machine, state: *state}
  state-change:
    summary: A state machine changed state, or re-entered the same state.
    fields: {entity: entity, machine: *machine, from: *state, to: *state}
    narrate: "{machine}: {from} turns to {to}"

hooks:
  before-state-change:
    summary: Runs before a machine changes state. It can cancel the change, or choose another state.
    fields: {entity: entity, machine: *machine, from: *state, to: {<<: *state, mutable: true}}

verbs:
  get_machine_state:
    kind: query
    summary: Returns a machine's current state.
    primary: machine
    args:
      machine: *machine
      target: &target {type: entity, optional: true, summary: "The default is `self`, or else the only entity that runs the machine."}
    result: name
    refusals: &finding
      not-running: The target does not run that machine.
      ambiguous: Several machines or entities match. Give `machine` or `target`.
  in_state:
    kind: condition
    summary: Whether a machine is in a state.
    primary: state
    args: &state_args
      state: *state
      machine: {type: name, refersTo: statemachine, optional: true, summary: The default is the machine that has this state.}
      target: *target
    refusals: &state_refusals {<<: *finding, no-such-state: The machine has no such state.}
  set_machine_state:
    summary: Changes a machine's state, and runs its `onExit` and `onEnter` actions.
    primary: state
    args: *state_args
    refusals:
      <<: *state_refusals
      busy: The machine is in the middle of a transition, or machines have forced each other's states 8 deep.
      cancelled: A hook cancelled the change.

services:
  triggers:
    functions:
      fire:
        summary: Called by `game.engine` when a transition's `when` is triggered.
        callback: true
        args: {token: u32, self: entity, actor: entity, serial: i64}
        refusals: {not-allowed: "A tool called this function, which is only for kits."}

systems:
  poll: {summary: Tests the transitions that have no trigger.}

messages:
  restarted: Part of this game has changed, so some of what was going on begins again.

diagnostics:
  unknown-state: "`initial`, `to` or `from` names a state that does not exist."
  unreachable-state: "A warning: no transition leads to a state, and the state is not `forced`."
  idle-transition: A transition has neither `to` nor `then`.
  two-triggers: A transition has two times, or both a time and a trigger.
  bad-time: A time or `after` is not in a valid format.
  never-comes: "A warning: a time names a tick, day or season that the calendar does not have."
  needs-calendar: A transition has a time, but the game does not have the kit `calendar`.
