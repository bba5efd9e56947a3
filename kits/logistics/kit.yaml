id: logistics
version: 1.1.0
summary: Agents that move resources between buildings.
library: logistics
abi: "1.0"
requires: {game.engine: "^1.0", grid: "^1.0", placement: "^1.0"}

config:
  keys:
    hook: {type: string, refersTo: script, description: "A script that is called in each tick, after the policies."}

content:
  resource:
    summary: Something that is counted in whole units.
    folder: resources
    schema:
      keys:
        title: {type: string}
        spriteRef: {type: string, description: The badge of an agent that carries it.}
        wanted:
          description: The badge of a building that waits for it.
          keys: {spriteRef: {type: string}}
  agent:
    summary: A type of carrier. It walks at a `speed`, or is abstract and takes `travelTicks`.
    folder: agents
    schema:
      keys:
        title: {type: string}
        capacity: {type: integer, minimum: 0, maximum: 1000000000, default: 1}
        speed: {type: number, exclusiveMinimum: 0, maximum: 1000, description: "Tiles in a second, off the road."}
        roadsOnly: {type: boolean, default: false}
        travelTicks: {type: integer, minimum: 1, maximum: 1000000000, description: "From any building to any other."}
        onDemand: {type: boolean, default: false, description: "`by` makes one for the trip, and it ends when it is left idle."}
        spriteRef: {type: string}
        tags: {type: array, items: {type: string, format: name}}
  policy:
    summary: Rules that belong to no one building.
    folder: policies
    schema:
      required: [rules]
      keys:
        phase: {enum: [before, after], default: before, description: Whether its tick comes before the buildings' or after.}
        order: {type: integer, default: 0, description: "The lowest runs first, and ties go by id."}
        if: {description: "Unless this holds, none of its rules runs."}
        rules:
          type: array
          items:
            required: [when]
            keys:
              <<: &rule
                when: {enum: [tick, receive, arrive, finish, open]}
                every: {type: integer, minimum: 1, maximum: 1000000000, description: "For `tick`, the ticks between runs."}
                resource: {type: string, refersTo: resource, description: "For `receive`, only this one."}
                by: {type: string, refersTo: agent, description: "For `receive` and `arrive`, only this type of agent."}
                recipe: {type: string, description: "For `finish`, only this one."}
                if: {}
                then: {}
                else: {}
              on:
                description: "The buildings that it is for: all, {building: ID} or {tag: TAG}."
                type: [string, object]
                pattern: "^all$"
                keys: {building: {type: string, refersTo: building}, tag: {type: string}}
extends:
  placement.building:
    enabled: {type: boolean, description: Whether it works from the start. By default true.}
    buffers:
      description: "By resource, a capacity or {capacity, start, takes, gives}."
      type: object
      additionalProperties:
        type: [integer, object]
        minimum: 1
        maximum: 1000000000
        required: [capacity]
        keys:
          capacity: &amount {type: integer, minimum: 1, maximum: 1000000000}
          start: {type: integer, minimum: 0, maximum: 1000000000}
          takes: {type: boolean, description: "Whether `dispatch_nearest` may choose it. By default, unless a recipe makes it."}
          gives: {type: boolean, description: "Whether `dispatch_fetch` may choose it. By default, if a recipe makes it."}
    recipes:
      description: It works at the first that it can.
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
      type: array
      items: {required: [when], keys: *rule}
    road:
      description: Makes it a road.
      required: [speed]
      keys:
        speed: {type: number, minimum: 1, maximum: 100, description: How many times faster walkers are on it.}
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
    summary: What has come into being and gone out of it. The rest is in a buffer or in transit.
    type: list
    fields: {resource: {type: name, refersTo: resource}, made: i64, used: i64, lost: i64}

components:
  workplace:
    summary: Every building but a road has it.
    fields:
      enabled: {type: bool, default: true}
      pace: &pace {type: f64, default: 1, minimum: 0, maximum: 1000}
      stock: {type: list, fields: {resource: {type: name, refersTo: resource}, count: {type: i32, minimum: 0}}}
      status: {type: name, default: idle, enum: [idle, working, waiting, full, disabled]}
      since: {type: i64, summary: The tick at which its status or its batch began.}
      lacks: {type: name, refersTo: resource, summary: What it is waiting for.}
      recipe: {type: name, summary: Of the batch that it has begun.}
      progress: {type: f64, minimum: 0}
      ticks: {type: i32, minimum: 0, summary: How long that batch takes.}
      age: {type: i64, minimum: 0, maximum: 1000000000000000, summary: The ticks for which it has been enabled.}
    shows:
      clip: {if: instance.clip, then: "{instance.clip}", else: status}
      clipSince: {if: instance.clip, then: "{instance.clipSince}", else: since}
      badge: lacks.wanted.spriteRef
  road:
    fields:
      links: {type: name, summary: "The sides that have a road too, as in `nes`, or `none`."}
    shows: {clip: links, layer: {value: ground}}
  agent:
    fields:
      type: {type: name, refersTo: agent, parkIfMissing: true}
      stage: {type: name, default: idle, enum: [idle, fetching, delivering, returning]}
      home: entity
      at: {type: entity, summary: The building where it rests.}
      from: entity
      to: entity
      resource: &resource {type: name, refersTo: resource}
      amount: {type: i32, minimum: 0, summary: What it has been sent for.}
      cargo: {type: i32, minimum: 0, summary: What it carries.}
      pace: *pace
      wait: {type: f64, summary: The ticks until an abstract one lands.}
    shows: {sprite: type.spriteRef, tint: type, shape: {value: circle}, badge: {if: cargo, then: resource.spriteRef}}
  journey:
    summary: On an agent that walks.
    requires: [agent, transform]
    fields:
      scene: {type: name, refersTo: scene}
      route: {type: list, items: i32, summary: x and y by turns.}
      passed: {type: u32, summary: How many of its tiles have been reached.}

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
    summary: An agent has been sent.
    fields: {agent: entity, type: &type {type: name, refersTo: agent}, from: entity, to: entity, resource: *resource, amount: i32}
  resource-receive:
    summary: An agent has unloaded at a building.
    fields: {entity: entity, building: &building {type: name, refersTo: building}, resource: *resource, amount: i32, agent: entity, from: entity}
    narrate: "a {building} receives {amount} {resource}"
  agent-arrive:
    summary: An agent has landed idle at a building.
    fields: {entity: entity, building: *building, agent: entity, type: *type, from: entity}
  recipe-finish:
    summary: A batch has been made.
    fields: {entity: entity, building: *building, recipe: name}
  resource-lose:
    summary: Units have been lost, with the building or the agent that held them or for want of anywhere to go.
    fields: {entity: entity, resource: *resource, amount: i64}
    narrate: "{amount} {resource} are lost"
  building-switch:
    summary: "`set_enabled` has enabled or disabled a building."
    fields: {entity: entity, building: *building, enabled: bool}

hooks:
  before-dispatch:
    summary: Can keep an agent from being sent. One that is yet to be made on demand is none.
    fields: {agent: entity, type: *type, from: entity, to: entity, resource: *resource, amount: i32}
  before-recipe:
    summary: Can keep a batch from beginning, or change how long it takes.
    fields: {entity: entity, building: *building, recipe: name, ticks: {type: i32, mutable: true, minimum: 1}}
  before-road:
    summary: Can refuse a whole line of `build_road`. `length` counts the tiles that have no road yet.
    fields: {road: *building, length: i32, actor: entity, byPlayer: bool}

verbs:
  spawn_agent:
    summary: Makes an idle agent at a building.
    primary: type
    args: {type: *type, home: &self {type: entity, default: self}}
    result: entity
    refusals: &no_building {no-building: "It is no building, or is a road."}
  dispatch:
    summary: Sends an agent with a resource from one building to another, and gives the agent.
    primary: resource
    args:
      resource: *resource
      to: entity
      from: *self
      <<: &load
        amount: {type: i32, optional: true, minimum: 1, summary: "At most. By default all that the stock, the room and the agent allow."}
        atLeast: {type: i32, default: 1, minimum: 1}
        <<: &carrier
          agent: {type: entity, optional: true, summary: By default the nearest that is idle.}
          by: {type: name, refersTo: agent, optional: true, summary: Only this type of agent.}
    result: entity
    refusals: &sending
      <<: &going
        <<: *no_building
        same-building: It would go nowhere.
        no-agent: None is idle and fit for it.
        busy: That agent is on its way.
        no-route: A walker cannot get there.
        cancelled: A hook said no.
      disabled: The building that would receive it is disabled.
      no-stock: There is too little that is not spoken for.
      no-room: There is too little room that is not spoken for.
  dispatch_nearest:
    summary: As `dispatch`, to the nearest building that takes the resource and has room.
    primary: resource
    args: {resource: *resource, from: *self, <<: *load}
    result: entity
    refusals: *sending
  dispatch_fetch:
    summary: As `dispatch`, from the nearest building that gives the resource and has some.
    primary: resource
    args: {resource: *resource, to: *self, <<: *load}
    result: entity
    refusals: *sending
  dispatch_empty:
    summary: Sends an agent to a building with nothing.
    primary: agent
    args:
      to: {type: entity, optional: true, summary: By default the agent's home.}
      from: {type: entity, optional: true, summary: "With no `agent`, where one is sought or made. By default self."}
      <<: *carrier
    result: entity
    refusals: *going
  consume_buffer:
    summary: Uses up units in a building, all or none.
    primary: resource
    args: &units {resource: *resource, amount: {type: i32, default: 1, minimum: 1}, target: *self}
    refusals: {<<: *no_building, no-stock: There is too little that is not spoken for.}
  fill_buffer:
    summary: Makes units in a building, all or none.
    primary: resource
    args: *units
    refusals: {<<: *no_building, no-room: There is too little room that is not spoken for.}
  set_enabled:
    summary: Starts or stops a building's recipes and rules.
    primary: enabled
    args: {enabled: {type: bool, default: true}, target: *self}
    refusals: *no_building
  set_pace:
    summary: Sets how many times faster than usual a building works or an agent travels.
    primary: pace
    args: {pace: *pace, target: *self}
    refusals: {no-building: It is neither a building nor an agent.}
  build_road:
    summary: Lays road from one tile to another, across and then down or up, and gives how many tiles are new.
    player: true
    primary: tile
    args:
      tile: {type: list, items: i32, expects: {minItems: 2, maxItems: 2, description: "Write a tile as [x, y]."}}
      to: {type: list, items: i32, optional: true, summary: By default the same tile.}
      road: {type: name, refersTo: building, optional: true, summary: By default the first by id.}
      scene: {type: name, mentions: scene, optional: true, summary: By default the actor's.}
    result: i32
    refusals:
      not-a-road: "That building is no road, or the game has none."
      bad-tile: "A tile is not [x, y]."
      no-such-scene: The scene is not there.
      no-map: The scene has no map.
      out-of-bounds: Some of it would be off the map.
      bad-terrain: A tile cannot be built on.
      overlap: A building is in the way.
      occupied: Someone or something solid is in the way.
      out-of-reach: It is too far from a player.
      not-buildable: Only rules may build it.
      cancelled: A hook said no.
  count_buffer:
    kind: query
    summary: The units in a building that are not spoken for.
    primary: resource
    args: &buffer {resource: *resource, target: *self}
    result: i32
    refusals: *no_building
  count_room:
    kind: query
    summary: The room in a building that is not spoken for.
    primary: resource
    args: *buffer
    result: i32
    refusals: *no_building
  count_agents:
    kind: query
    summary: How many agents there are, in every scene.
    primary: type
    args:
      type: {type: name, refersTo: agent, optional: true}
      idle: {type: bool, default: false, summary: Counts only those that are idle.}
      home: {type: entity, optional: true}
    result: i32
  get_workplace:
    kind: query
    player: true
    summary: What a building holds and is doing, for a panel.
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
        progress: {type: f64, summary: From 0 to 1.}
        buffers:
          type: list
          fields: {id: name, title: text, count: i32, capacity: i32, coming: i64, going: i64}
    refusals: *no_building
  get_books:
    kind: query
    player: true
    summary: For each resource, where its units are. `made` is always the sum of the other four.
    result:
      type: list
      fields: {id: name, title: text, made: i64, stored: i64, inTransit: i64, used: i64, lost: i64}

systems:
  work: {summary: "Delivers, walks, and runs the policies and the buildings."}

diagnostics:
  missing-buffer: A recipe has nowhere to keep a resource.
  over-capacity: An amount or a `start` exceeds its buffer.
  bad-agent: A type has both `speed` and `travelTicks`, or neither.
  bad-road: A road blocks the way, is larger than a tile, or has work to do.
  idle-key: A key that this rule's `when` has no use for.
  unknown-tag: "A warning: no building's document has a policy's tag."
