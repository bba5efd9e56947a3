id: health
version: 1.0.0
summary: Hit points, with damage, healing and death.
library: health
abi: "1.0"

names: {damage-kind: {open: true}}
moddable: [health, damage, heal, revive, before-damage, before-heal]

components:
  health:
    summary: An entity's hit points. The entity is dead while `current` is 0.
    fields:
      current:
        summary: The hit points left. A value above `max` counts as `max`, so by default the entity starts at full health.
        type: i32
        default: 1000000000
        minimum: 0
        maximum: 1000000000
      max: {type: i32, default: 100, minimum: 1, maximum: 1000000000, summary: The hit points at full health.}

listens: [health-added]
events:
  damaged:
    summary: The target has lost `amount` hit points and has `current` left.
    fields: {target: entity, actor: entity, source: entity, kind: &kind {type: name, mentions: damage-kind}, amount: i32, current: i32}
    narrate: "{target} takes {amount} damage"
  healed:
    summary: The target has gained `amount` hit points and now has `current`.
    fields: {target: entity, actor: entity, amount: i32, current: i32}
  death:
    summary: The target's hit points have reached 0. The event follows `damaged`, and the entity is not despawned.
    fields: {target: entity, actor: entity, source: entity, kind: *kind}
    narrate: "{target} dies"
  revived:
    summary: A dead target has been revived.
    fields: {target: entity, actor: entity, current: i32}
    narrate: "{target} lives again"
hooks:
  before-damage:
    summary: Runs before damage is dealt. Can change `amount`, or cancel the damage.
    fields: {target: entity, source: entity, kind: *kind, amount: {type: i32, mutable: true}}
  before-heal:
    summary: Runs before healing. Can change `amount`, or cancel the healing.
    fields: {target: entity, amount: {type: i32, mutable: true}}

verbs:
  damage:
    summary: Deals damage, and returns the number of hit points lost.
    primary: amount
    args:
      amount: &amount {type: i32, minimum: 0}
      target: &target {type: entity, default: actor}
      source: {type: entity, optional: true, summary: The entity that caused the damage.}
      kind: {type: name, defines: damage-kind, optional: true, summary: "A damage type, such as `fire`, for hooks and rules to match."}
    result: i32
    refusals: &living
      no-health: &no_health The target has no `health` component.
      dead: The target is dead.
      cancelled: A hook cancelled the action.
  heal:
    summary: Restores hit points up to `max`, and returns the number gained.
    primary: amount
    args: {amount: *amount, target: *target}
    result: i32
    refusals: *living
  revive:
    summary: Revives a dead target, by default at full health.
    primary: target
    args: {target: *target, amount: {type: i32, minimum: 1, default: 1000000000}}
    refusals: {no-health: *no_health, not-dead: The target is alive.}
  is_alive:
    kind: condition
    summary: True if the target has any hit points left.
    primary: target
    args: {target: *target}
    refusals: {no-health: *no_health}
  get_health:
    kind: query
    summary: Returns the target's current and maximum hit points.
    primary: target
    args: {target: *target}
    result: {fields: {current: i32, max: i32}}
    refusals: {no-health: *no_health}
