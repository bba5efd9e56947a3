id: input
version: 1.1.0
summary: Named input actions and axes, bound to the keyboard, gamepad, mouse and touch.
library: input
abi: "1.0"
requires: {game.engine: "^1.0"}
provides: {view.controls: 1}
optional: {presentation: "^1.0"}
tolerant: true

content:
  input:
    summary: The game's input actions and axes, with their bindings and hints.
    file: input
    schema:
      keys:
        deadZone: {type: number, minimum: 0, exclusiveMaximum: 1, description: How far a stick must move before it has an effect. The default is 0.25.}
        actions:
          type: object
          propertyNames: {minLength: 1, defines: input-action}
          additionalProperties:
            keys:
              label: &label {type: string, description: "The label that players see, as a text key or a literal string. The default is made from the name."}
              always: &always {type: boolean, description: Whether the input also works while no level is running or a modal panel is open.}
              touch: &touch {type: boolean, description: Whether a touch screen shows a control for this input. By default the viewport decides.}
              <<: &switches
                keys: &codes {type: [array, string], items: {type: string}, uniqueItems: true, description: "The keyboard keys, as KeyboardEvent codes such as KeyW."}
                buttons: {<<: *codes, description: "The buttons of a standard gamepad, such as south."}
              pointer: {enum: [primary, secondary]}
              if: {description: "Conditions that must hold, or the press is ignored."}
              then: {description: The actions that run on a press and on each repeat.}
              release: {description: The actions that run on release.}
              repeat:
                description: The ticks between repeats while the action is held, or {every, delay}.
                type: [integer, object]
                minimum: 1
                maximum: 1000000
                required: [every]
                keys:
                  every: &ticks {type: integer, minimum: 1, maximum: 1000000}
                  delay: {<<: *ticks, description: The ticks before the first repeat.}
              group: {type: string, description: "A group's name. Among a group's held actions, only the one pressed last repeats."}
        axes:
          type: object
          propertyNames: {minLength: 1, defines: input-axis}
          additionalProperties:
            keys:
              label: *label
              always: *always
              touch: *touch
              kind: {enum: [continuous, delta], default: continuous, description: "A continuous axis keeps its value, from -1 to 1. A delta axis sums its input before a tick, and is 0 after the tick."}
              negative: &side {keys: *switches}
              positive: *side
              stick: {enum: [left-x, left-y, right-x, right-y]}
              pointer: {enum: [x, y, wheel]}
        hints: {description: "Overrides the hint of a key, button or pointer with a text key or a literal string.", type: object, additionalProperties: {type: string}}
names:
  input-action: {summary: Add it under `actions` in content/input.yaml.}
  input-axis: {summary: Add it under `axes` in content/input.yaml.}
  input-control: {summary: Add it under `actions` or `axes` in content/input.yaml.}
mistakes: [no-such-action, no-such-axis]
moddable: [input, before-input-press]

components:
  controls:
    summary: On the world while any sender holds an action or an axis. Holds the state of the input.
    fields:
      held:
        summary: The held actions, with the latest press last.
        type: list
        fields:
          sender: name
          actor: entity
          action: name
          down: {type: bool, summary: "False for a tap that is already released, but has yet to count as held for one tick."}
          counted: {type: bool, summary: Whether a tick has run since the press.}
          wait: {type: i32, summary: The ticks until the action repeats.}
          pointed: bool
          x: f64
          y: f64
      axes: {type: list, fields: {sender: name, actor: entity, axis: name, value: f64}}

listens: [sender-left]
events:
  input-press:
    summary: An input action was pressed, or repeated.
    fields:
      action: &action {type: name, mentions: input-action}
      actor: entity
      sender: name
      tile: &tile {type: list, items: i32, summary: "The tile under the pointer as [x, y], or empty."}
      repeated: bool
  input-release:
    summary: An input action was released. There is no event if the press was ignored.
    fields: &input {action: *action, actor: entity, sender: name, tile: *tile}
  axis-change:
    summary: An axis changed. `value` is a continuous axis's new value, or a delta axis's step.
    fields: {axis: &axis {type: name, mentions: input-axis}, actor: entity, sender: name, value: f64}
hooks:
  before-input-press: {summary: "Runs before a press or a repeat, and can cancel it.", fields: *input}

verbs:
  send_input:
    summary: Applies one sender's input. Axes apply first, then presses, then releases.
    player: true
    args:
      pressed: &actions {type: list, items: *action, optional: true}
      released: *actions
      axes: {type: value, optional: true, schema: {type: object, propertyNames: {mentions: input-axis}, additionalProperties: {type: number}}}
      at: {type: list, items: f64, optional: true, summary: "The pointer's position, as [x, y] in tiles."}
    refusals:
      no-such-action: &no_action The game has no such input action.
      no-such-axis: &no_axis The game has no such axis.
      bad-value: "A number is not finite, or `at` is not [x, y]."
      too-deep: An input action's own actions called `send_input`.
  is_held:
    kind: condition
    summary: Whether the actor is holding an input action.
    primary: action
    args: {action: *action, sender: &sender {type: name, optional: true, summary: "Checks only this sender, instead of all of the actor's senders."}}
    refusals: {no-such-action: *no_action}
  get_axis:
    kind: query
    summary: Returns the actor's value for an axis. A continuous axis is from -1 to 1, and a delta axis is this tick's sum.
    primary: axis
    args: {axis: *axis, sender: *sender}
    result: f64
    refusals: {no-such-axis: *no_axis}
  get_controls:
    kind: query
    personal: true
    player: true
    summary: Returns the bindings and their hints. The user's bindings override the game's.
    result: value

services:
  inputs:
    summary: Reads input, for kits that steer something on every tick. An undeclared action is never held, and an undeclared axis is 0.
    functions:
      held: {args: {action: name, actor: entity}, result: bool, summary: Whether an actor is holding an input action.}
      axis: {args: {axis: name, actor: entity}, result: f64, summary: Returns an actor's value for an axis.}

systems:
  repeat_actions: {phase: pre-physics, summary: Repeats the actions that are held.}
  settle_input: {phase: late-update, summary: "Releases taps, and resets delta axes to 0."}

shows:
  controls: {query: get_controls, on: [setting-change, data-change]}

# The hints that are words, by the code of their key, button or pointer.
messages:
  {AltLeft: Alt, AltRight: Right Alt, Backspace: Backspace, CapsLock: Caps Lock, ContextMenu: Menu, ControlLeft: Ctrl,
   ControlRight: Right Ctrl, Convert: Convert, Delete: Delete, End: End, Enter: Enter, Escape: Esc, Home: Home,
   Insert: Insert, IntlRo: Ro, KanaMode: Kana, MetaLeft: Meta, MetaRight: Right Meta, NonConvert: Non-convert,
   NumLock: Num Lock, NumpadAdd: Num +, NumpadComma: "Num ,", NumpadDecimal: Num ., NumpadDivide: Num /,
   NumpadEnter: Num Enter, NumpadEqual: Num =, NumpadMultiply: Num *, NumpadSubtract: Num -, PageDown: Page Down,
   PageUp: Page Up, Pause: Pause, PrintScreen: Print Screen, ScrollLock: Scroll Lock, ShiftLeft: Shift,
   ShiftRight: Right Shift, Space: Space, Tab: Tab, select: Select, start: Start, primary: Click,
   secondary: Right click, x: Mouse, "y": Mouse, wheel: Wheel, left-x: Left stick, left-y: Left stick,
   right-x: Right stick, right-y: Right stick, Numpad0: Num 0, Numpad1: Num 1, Numpad2: Num 2, Numpad3: Num 3,
   Numpad4: Num 4, Numpad5: Num 5, Numpad6: Num 6, Numpad7: Num 7, Numpad8: Num 8, Numpad9: Num 9, up: D-pad ↑,
   left-stick-up: Left stick ↑, right-stick-up: Right stick ↑, down: D-pad ↓, left-stick-down: Left stick ↓,
   right-stick-down: Right stick ↓, left: D-pad ←, left-stick-left: Left stick ←, right-stick-left: Right stick ←,
   right: D-pad →, left-stick-right: Left stick →, right-stick-right: Right stick →}

diagnostics:
  unknown-key-code: A key is not a KeyboardEvent code.
  unknown-button: A button is not on a standard gamepad.
  duplicate-name: An axis has the same name as an action.
  binding-conflict: "A warning: two actions share a key or button, and they do not each have their own `if`."
