id: input
version: 1.1.0
summary: The game's own actions and axes, and the keys and buttons for them.
library: input
abi: "1.0"
requires: {game.engine: "^1.0"}
provides: {view.controls: 1}
optional: {presentation: "^1.0"}
tolerant: true

content:
  input:
    summary: Actions, axes, their bindings and hints.
    file: input
    schema:
      keys:
        deadZone: {type: number, minimum: 0, exclusiveMaximum: 1, description: How far a stick moves unnoticed. By default 0.25.}
        actions:
          type: object
          propertyNames: {minLength: 1, defines: input-action}
          additionalProperties:
            keys:
              label: &label {type: string, description: A key or text. By default its name.}
              always: &always {type: boolean, description: Whether it also works when no level runs or a modal panel is open.}
              touch: &touch {type: boolean, description: Whether a touch screen has a control for it. By default the view decides.}
              <<: &switches
                keys: &codes {type: [array, string], items: {type: string}, uniqueItems: true, description: Codes of KeyboardEvent.}
                buttons: {<<: *codes, description: Of a standard gamepad.}
              pointer: {enum: [primary, secondary]}
              if: {description: Unless this holds a press is passed over.}
              then: {description: Runs on a press and on each repeat.}
              release: {description: Runs on release.}
              repeat:
                description: "The ticks between repeats while it is held, or {every, delay}."
                type: [integer, object]
                minimum: 1
                maximum: 1000000
                required: [every]
                keys:
                  every: &ticks {type: integer, minimum: 1, maximum: 1000000}
                  delay: {<<: *ticks, description: Until the first repeat.}
              group: {type: string, description: "Of a group's held actions, only the latest repeats."}
        axes:
          type: object
          propertyNames: {minLength: 1, defines: input-axis}
          additionalProperties:
            keys:
              label: *label
              always: *always
              touch: *touch
              kind: {enum: [continuous, delta], default: continuous}
              negative: &side {keys: *switches}
              positive: *side
              stick: {enum: [left-x, left-y, right-x, right-y]}
              pointer: {enum: [x, y, wheel]}
        hints: {description: "By key, button or pointer, a key or text.", type: object, additionalProperties: {type: string}}
names:
  input-action: {summary: Add it under `actions` in content/input.yaml.}
  input-axis: {summary: Add it under `axes` in content/input.yaml.}
  input-control: {summary: Add it under `actions` or `axes` in content/input.yaml.}
mistakes: [no-such-action, no-such-axis]
moddable: [input, before-input-press]

components:
  controls:
    summary: On the world, while some sender holds an action or an axis.
    fields:
      held:
        summary: The latest press comes last.
        type: list
        fields:
          sender: name
          actor: entity
          action: name
          down: {type: bool, summary: False for a tap that has yet to count for its tick.}
          counted: {type: bool, summary: Whether a tick has run since the press.}
          wait: {type: i32, summary: Ticks until it repeats.}
          pointed: bool
          x: f64
          y: f64
      axes: {type: list, fields: {sender: name, actor: entity, axis: name, value: f64}}

listens: [sender-left]
events:
  input-press:
    summary: An action has been pressed, or repeats.
    fields:
      action: &action {type: name, mentions: input-action}
      actor: entity
      sender: name
      tile: &tile {type: list, items: i32, summary: "The pointer's, as [x, y], or empty."}
      repeated: bool
  input-release:
    summary: An action whose press counted has been released.
    fields: &input {action: *action, actor: entity, sender: name, tile: *tile}
  axis-change:
    summary: A continuous axis has a new value, or a delta axis has moved by this much.
    fields: {axis: &axis {type: name, mentions: input-axis}, actor: entity, sender: name, value: f64}
hooks:
  before-input-press: {summary: Can have a press or a repeat passed over., fields: *input}

verbs:
  send_input:
    summary: Takes what one sender has done. Axes come first, then presses, then releases.
    player: true
    args:
      pressed: &actions {type: list, items: *action, optional: true}
      released: *actions
      axes: {type: value, optional: true, schema: {type: object, propertyNames: {mentions: input-axis}, additionalProperties: {type: number}}}
      at: {type: list, items: f64, optional: true, summary: "Where the pointer is, as [x, y] in tiles."}
    refusals:
      no-such-action: &no_action The game has no such action.
      no-such-axis: &no_axis The game has no such axis.
      bad-value: "A number is not finite, or `at` is not [x, y]."
      too-deep: An action's own actions tried to send input.
  is_held:
    kind: condition
    summary: Whether the actor holds an action.
    primary: action
    args: {action: *action, sender: &sender {type: name, optional: true, summary: Asks about this sender in place of the actor.}}
    refusals: {no-such-action: *no_action}
  get_axis:
    kind: query
    summary: The actor's value for an axis. A continuous one is from -1 to 1, and a delta one is this tick's sum.
    primary: axis
    args: {axis: *axis, sender: *sender}
    result: f64
    refusals: {no-such-axis: *no_axis}
  get_controls:
    kind: query
    personal: true
    player: true
    summary: The bindings, with the user's own laid over the game's, and their hints.
    result: value

services:
  inputs:
    summary: For kits that steer something on every tick. What the game does not declare is never held, and is 0.
    functions:
      held: {args: {action: name, actor: entity}, result: bool}
      axis: {args: {axis: name, actor: entity}, result: f64}

systems:
  repeat_actions: {phase: pre-physics, summary: Runs held actions again.}
  settle_input: {phase: late-update, summary: "Ends taps, and returns delta axes to 0."}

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
  unknown-key-code: No keyboard has it.
  unknown-button: No gamepad has it.
  duplicate-name: An axis has an action's name.
  binding-conflict: "A warning: two actions share a key or button, and do not each have an `if` of their own."
