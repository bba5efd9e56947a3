id: health
version: 1.0.0
summary: Damage, healing and death.
library: health
abi: "1.0"

names: {damage-kind: {open: true}}
moddable: [health, damage, heal, revive, before-damage, before-heal]

components:
  health:
    summary: An entity is dead when `current` is 0.
    fields:
      current:
        summary: More than `max` counts as `max`, so by default it starts full.
        type: i32
        default: 1000000000
        minimum: 0
        maximum: 1000000000
      max: {type: i32, default: 100, minimum: 1, maximum: 1000000000}

listens: [health-added]
events:
  damaged:
    summary: The target has lost `amount`, and has `current` left.
    fields: {target: entity, actor: entity, source: entity, kind: &kind {type: name, mentions: damage-kind}, amount: i32, current: i32}
    narrate: "{target} takes {amount} damage"
  healed:
    summary: The target has gained `amount`, and has `current`.
    fields: {target: entity, actor: entity, amount: i32, current: i32}
  death:
    summary: Follows the `damaged` that left nothing. The entity stays.
    fields: {target: entity, actor: entity, source: entity, kind: *kind}
    narrate: "{target} dies"
  revived:
    summary: The target lives again.
    fields: {target: entity, actor: entity, current: i32}
    narrate: "{target} lives again"
hooks:
  before-damage:
    summary: Can change the amount, or cancel.
    fields: {target: entity, source: entity, kind: *kind, amount: {type: i32, mutable: true}}
  before-heal:
    summary: Can change the amount, or cancel.
    fields: {target: entity, amount: {type: i32, mutable: true}}

verbs:
  damage:
    summary: Takes health, and gives how much was lost.
    primary: amount
    args:
      amount: &amount {type: i32, minimum: 0}
      target: &target {type: entity, default: actor}
      source: {type: entity, optional: true, summary: What did it.}
      kind: {type: name, defines: damage-kind, optional: true, summary: "Such as fire, for hooks and rules to match."}
    result: i32
    refusals: &living
      no-health: &no_health The target has no health component.
      dead: The target is dead.
      cancelled: A hook said no.
  heal:
    summary: Restores health up to the max, and gives how much was gained.
    primary: amount
    args: {amount: *amount, target: *target}
    result: i32
    refusals: *living
  revive:
    summary: Brings the dead back, by default at full health.
    primary: target
    args: {target: *target, amount: {type: i32, minimum: 1, default: 1000000000}}
    refusals: {no-health: *no_health, not-dead: The target is alive.}
  is_alive:
    kind: condition
    summary: Whether the target has any health left.
    primary: target
    args: {target: *target}
    refusals: {no-health: *no_health}
  get_health:
    kind: query
    summary: The target's health.
    primary: target
    args: {target: *target}
    result: {fields: {current: i32, max: i32}}
    refusals: {no-health: *no_health}
