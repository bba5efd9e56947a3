id: logistics
version: 1.1.0
summary: "Production chains: buildings that run recipes, and agents that carry resources between them."
library: logistics
abi: "1.0"
requires: {game.engine: "^1.0", grid: "^1.0", placement: "^1.0"}

config:
  keys:
    hook: {type: string, refersTo: script, description: "A script to call in every tick, after the policies."}

content:
  resource:
    summary: A resource, such as ore, that is counted in whole units.
    folder: resources
    schema:
      keys:
        title: {type: string}
        spriteRef: {type: string, description: The badge shown on an agent that carries the resource.}
        wanted:
          description: The badge shown on a building that is waiting for the resource.
          keys: {spriteRef: {type: string}}
  agent:
    summary: A type of carrier. It either walks at a `speed`, or has no position and takes `travelTicks` for each trip.
    folder: agents
    schema:
      keys:
        title: {type: string}
        capacity: {type: integer, minimum: 0, maximum: 1000000000, default: 1, description: The most units that the agent carries in one trip.}
        speed: {type: number, exclusiveMinimum: 0, maximum: 1000, description: "The walking speed off the road, in tiles per second."}
        roadsOnly: {type: boolean, default: false, description: "If true, the agent walks only on roads."}
        travelTicks: {type: integer, minimum: 1, maximum: 1000000000, description: "The ticks that any trip takes, for an agent that does not walk."}
        onDemand: {type: boolean, default: false, description: "If true, a dispatch with `by` creates an agent for the trip. The agent is removed when it is left idle."}
        spriteRef: {type: string}
        tags: {type: array, items: {type: string, format: name}}
  policy:
    summary: Rules that apply to the whole game or to many buildings.
    folder: policies
    schema:
      required: [rules]
      keys:
        phase: {enum: [before, after], default: before, description: Whether the policy's `tick` rules run before or after the buildings'.}
        order: {type: integer, default: 0, description: Policies run from the lowest order to the highest. Ties are sorted by id.}
        if: {description: "Conditions. If they are false, none of the policy's rules runs."}
        rules:
          type: array
          items:
            required: [when]
            keys:
              <<: &rule
                when: {enum: [tick, receive, arrive, finish, open]}
                every: {type: integer, minimum: 1, maximum: 1000000000, description: "For `when: tick`, the number of ticks between runs."}
                resource: {type: string, refersTo: resource, description: "For `when: receive`, limits the rule to this resource."}
                by: {type: string, refersTo: agent, description: "For `when: receive` or `arrive`, limits the rule to this type of agent."}
                recipe: {type: string, description: "For `when: finish`, limits the rule to this recipe."}
                if: {}
                then: {}
                else: {}
              on:
                description: "The buildings that the rule applies to: `all`, {building: ID} or {tag: TAG}."
                type: [string, object]
                pattern: "^all$"
                keys: {building: {type: string, refersTo: building}, tag: {type: string}}
extends:
  placement.building:
    enabled: {type: boolean, description: Whether the building starts enabled. The default is true.}
    buffers:
      description: The building's storage. Maps each resource to a capacity or to {capacity, start, takes, gives}.
      type: object
      additionalProperties:
        type: [integer, object]
        minimum: 1
        maximum: 1000000000
        required: [capacity]
        keys:
          capacity: &amount {type: integer, minimum: 1, maximum: 1000000000}
          start: {type: integer, minimum: 0, maximum: 1000000000}
          takes: {type: boolean, description: Whether `dispatch_nearest` may deliver here. The default is true unless a recipe of the building makes the resource.}
          gives: {type: boolean, description: Whether `dispatch_fetch` may collect from here. The default is true only if a recipe of the building makes the resource.}
    recipes:
      description: What the building makes. It starts the first recipe that has its inputs and room for its outputs.
      type: array
      items:
        required: [id, ticks]
        keys:
          id: {type: string, minLength: 1}
          inputs: {type: object, additionalProperties: *amount}
          outputs: {type: object, additionalProperties: *amount}
          ticks: *amount
          if: {}
    rules:
      description: Rules that run for each building of this type.
      type: array
      items: {required: [when], keys: *rule}
    road:
      description: Makes the building a road.
      required: [speed]
      keys:
        speed: {type: number, minimum: 1, maximum: 100, description: The multiplier for the speed of agents on the road.}
mistakes: [bad-tile]
moddable:
  - resource
  - agent
  - policy
  - spawn_agent
  - dispatch
  - dispatch_nearest
  - dispatch_fetch
  - dispatch_empty
  - consume_buffer
  - fill_buffer
  - set_enabled
  - set_pace
  - build_road
  - before-dispatch
  - before-recipe
  - before-road

state:
  books:
    summary: The units of each resource that have been made, used and lost. All other units are stored or in transit.
    type: list
    fields: {resource: {type: name, refersTo: resource}, made: i64, used: i64, lost: i64}

components:
  workplace:
    summary: A building's stock and production state. Every building except a road has this component.
    fields:
      enabled: {type: bool, default: true}
      pace: &pace {type: f64, default: 1, minimum: 0, maximum: 1000}
      stock: {type: list, fields: {resource: {type: name, refersTo: resource}, count: {type: i32, minimum: 0}}}
      status: {type: name, default: idle, enum: [idle, working, waiting, full, disabled]}
      since: {type: i64, summary: The tick at which the current status or batch began.}
      lacks: {type: name, refersTo: resource, summary: The resource that the building is waiting for.}
      recipe: {type: name, summary: The recipe of the current batch.}
      progress: {type: f64, minimum: 0}
      ticks: {type: i32, minimum: 0, summary: The number of ticks that the current batch takes.}
      age: {type: i64, minimum: 0, maximum: 1000000000000000, summary: The number of ticks for which the building has been enabled.}
    shows:
      clip: {if: instance.clip, then: "{instance.clip}", else: status}
      clipSince: {if: instance.clip, then: "{instance.clipSince}", else: since}
      badge: lacks.wanted.spriteRef
  road:
    summary: A tile of road.
    fields:
      links: {type: name, summary: "The sides that join another road, as compass letters such as `nes`, or `none`."}
    shows: {clip: links, layer: {value: ground}}
  agent:
    summary: A carrier and its current trip.
    fields:
      type: {type: name, refersTo: agent, parkIfMissing: true}
      stage: {type: name, default: idle, enum: [idle, fetching, delivering, returning]}
      home: entity
      at: {type: entity, summary: The building where the agent is resting.}
      from: entity
      to: entity
      resource: &resource {type: name, refersTo: resource}
      amount: {type: i32, minimum: 0, summary: The units that the agent was sent for.}
      cargo: {type: i32, minimum: 0, summary: The units that the agent is carrying.}
      pace: *pace
      wait: {type: f64, summary: The ticks until an agent with `travelTicks` arrives.}
    shows: {sprite: type.spriteRef, tint: type, shape: {value: circle}, badge: {if: cargo, then: resource.spriteRef}}
  journey:
    summary: The route of an agent that walks.
    requires: [agent, transform]
    fields:
      scene: {type: name, refersTo: scene}
      route: {type: list, items: i32, summary: "The route's tiles, as alternating x and y values."}
      passed: {type: u32, summary: How many of the route's tiles the agent has reached.}

listens:
  - placement-change
  - placement.building-added
  - placement.building-removed
  - workplace-added
  - workplace-removed
  - agent-added
  - agent-removed
  - road-removed
  - tile-change
  - path-change
events:
  agent-dispatch:
    summary: An agent has been sent on a trip.
    fields: {agent: entity, type: &type {type: name, refersTo: agent}, from: entity, to: entity, resource: *resource, amount: i32}
  resource-receive:
    summary: An agent has unloaded at a building.
    fields: {entity: entity, building: &building {type: name, refersTo: building}, resource: *resource, amount: i32, agent: entity, from: entity}
    narrate: "a {building} receives {amount} {resource}"
  agent-arrive:
    summary: An agent has arrived at a building and is idle.
    fields: {entity: entity, building: *building, agent: entity, type: *type, from: entity}
  recipe-finish:
    summary: A building has finished a batch.
    fields: {entity: entity, building: *building, recipe: name}
  resource-lose:
    summary: Units have been lost, because the building or agent that held them was removed or they had nowhere to go.
    fields: {entity: entity, resource: *resource, amount: i64}
    narrate: "{amount} {resource} are lost"
  building-switch:
    summary: "`set_enabled` has enabled or disabled a building."
    fields: {entity: entity, building: *building, enabled: bool}

hooks:
  before-dispatch:
    summary: Runs before an agent is sent, and can cancel the trip. `agent` is empty if the agent is yet to be created on demand.
    fields: {agent: entity, type: *type, from: entity, to: entity, resource: *resource, amount: i32}
  before-recipe:
    summary: Runs before a batch begins. Can change `ticks`, or cancel the batch.
    fields: {entity: entity, building: *building, recipe: name, ticks: {type: i32, mutable: true, minimum: 1}}
  before-road:
    summary: Runs before `build_road` and can cancel the whole line. `length` is the number of tiles that have no road yet.
    fields: {road: *building, length: i32, actor: entity, byPlayer: bool}

verbs:
  spawn_agent:
    summary: Creates an idle agent at a building, and returns the agent.
    primary: type
    args: {type: *type, home: &self {type: entity, default: self}}
    result: entity
    refusals: &no_building {no-building: "The entity is not a building, or is a road."}
  dispatch:
    summary: Sends an agent to carry a resource from one building to another. Returns the agent.
    primary: resource
    args:
      resource: *resource
      to: entity
      from: *self
      <<: &load
        amount: {type: i32, optional: true, minimum: 1, summary: "The most units to send. The default is as many as the stock, the free space and the agent's capacity allow."}
        atLeast: {type: i32, default: 1, minimum: 1, summary: The fewest units that are worth a trip.}
        <<: &carrier
          agent: {type: entity, optional: true, summary: The agent to send. The default is the nearest idle agent.}
          by: {type: name, refersTo: agent, optional: true, summary: Limits the choice to this type of agent.}
    result: entity
    refusals: &sending
      <<: &going
        <<: *no_building
        same-building: The trip would start and end at the same building.
        no-agent: No suitable agent is idle.
        busy: The given agent is already on a trip.
        no-route: A walking agent has no route to the building.
        cancelled: A hook cancelled the action.
      disabled: The receiving building is disabled.
      no-stock: The building has too few unreserved units.
      no-room: The building has too little unreserved space.
  dispatch_nearest:
    summary: Dispatches a resource to the nearest building that takes it and has space. Returns the agent.
    primary: resource
    args: {resource: *resource, from: *self, <<: *load}
    result: entity
    refusals: *sending
  dispatch_fetch:
    summary: Dispatches a resource from the nearest building that gives it and has stock. Returns the agent.
    primary: resource
    args: {resource: *resource, to: *self, <<: *load}
    result: entity
    refusals: *sending
  dispatch_empty:
    summary: Sends an agent to a building with no cargo. Returns the agent.
    primary: agent
    args:
      to: {type: entity, optional: true, summary: The destination. The default is the agent's home.}
      from: {type: entity, optional: true, summary: Where to find or create an agent if `agent` is not given. The default is `self`.}
      <<: *carrier
    result: entity
    refusals: *going
  consume_buffer:
    summary: Uses up units in a building. Nothing is used unless there are enough.
    primary: resource
    args: &units {resource: *resource, amount: {type: i32, default: 1, minimum: 1}, target: *self}
    refusals: {<<: *no_building, no-stock: The building has too few unreserved units.}
  fill_buffer:
    summary: Creates units in a building. Nothing is created unless they all fit.
    primary: resource
    args: *units
    refusals: {<<: *no_building, no-room: The building has too little unreserved space.}
  set_enabled:
    summary: Starts or stops a building's recipes and rules.
    primary: enabled
    args: {enabled: {type: bool, default: true}, target: *self}
    refusals: *no_building
  set_pace:
    summary: Sets the speed multiplier of a building or an agent.
    primary: pace
    args: {pace: *pace, target: *self}
    refusals: {no-building: The target is neither a building nor an agent.}
  build_road:
    summary: Builds a road between two tiles, first horizontally and then vertically. Returns the number of new tiles.
    player: true
    primary: tile
    args:
      tile: {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}}
      to: {type: list, items: i32, optional: true, summary: The last tile. The default is `tile`.}
      road: {type: name, refersTo: building, optional: true, summary: The type of road. The default is the first by id.}
      scene: {type: name, mentions: scene, optional: true, summary: The scene. The default is the actor's scene.}
    result: i32
    refusals:
      not-a-road: The given building is not a road, or the game has no roads.
      bad-tile: A tile is not written as [x, y].
      no-such-scene: The scene does not exist.
      no-map: The scene has no map.
      out-of-bounds: Part of the road would be outside the map.
      bad-terrain: A tile's terrain is not buildable.
      overlap: A building is in the way.
      occupied: A walker or a solid entity is in the way.
      out-of-reach: A tile is too far from the player.
      not-buildable: "The road has `buildable: false`, so only rules may build it."
      cancelled: A hook cancelled the action.
  count_buffer:
    kind: query
    summary: Returns how many units of a resource a building holds, not counting reserved units.
    primary: resource
    args: &buffer {resource: *resource, target: *self}
    result: i32
    refusals: *no_building
  count_room:
    kind: query
    summary: Returns a building's free space for a resource, not counting reserved space.
    primary: resource
    args: *buffer
    result: i32
    refusals: *no_building
  count_agents:
    kind: query
    summary: Returns the number of agents in all scenes.
    primary: type
    args:
      type: {type: name, refersTo: agent, optional: true}
      idle: {type: bool, default: false, summary: "If true, only idle agents are counted."}
      home: {type: entity, optional: true}
    result: i32
  get_workplace:
    kind: query
    player: true
    summary: Returns a building's status, progress and buffers, for display in a panel.
    primary: target
    args: {target: *self}
    result:
      fields:
        building: name
        title: text
        data: value
        enabled: bool
        status: name
        lacks: name
        recipe: name
        progress: {type: f64, summary: "The progress of the current batch, from 0 to 1."}
        buffers:
          type: list
          fields: {id: name, title: text, count: i32, capacity: i32, coming: i64, going: i64}
    refusals: *no_building
  get_books:
    kind: query
    player: true
    summary: Returns the totals for each resource. `made` always equals `stored + inTransit + used + lost`.
    result:
      type: list
      fields: {id: name, title: text, made: i64, stored: i64, inTransit: i64, used: i64, lost: i64}

systems:
  work: {summary: "Moves agents, makes deliveries, and runs policies and buildings."}

diagnostics:
  missing-buffer: A recipe uses a resource for which the building has no buffer.
  over-capacity: A recipe's amount or a buffer's `start` exceeds the buffer's capacity.
  bad-agent: An agent type has both `speed` and `travelTicks`, or neither.
  bad-road: A road blocks movement, is larger than one tile, or has `buffers`, `recipes`, `rules` or `enabled`.
  idle-key: A rule has a key that does not apply to its `when`.
  unknown-tag: "Warning: a policy names a tag that no building has."
