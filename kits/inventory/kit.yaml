id: inventory
version: 1.1.0
summary: Items and money, kept in bags.
library: inventory
abi: "1.1"
optional: {game.engine: "^1.0"}
tolerant: true

config:
  keys:
    capacity: {type: integer, minimum: 1, maximum: 10000, default: 36, description: Slots in a bag that gives no number.}
    stack: {type: integer, minimum: 1, maximum: 1000000000, default: 999, description: For an item that gives no number.}
    startingMoney: {type: integer, minimum: 0, maximum: &most_money 1000000000000000, default: 0, description: The player's.}

content:
  item:
    summary: Something that a bag can hold.
    folder: items
    schema:
      keys:
        title: {type: string, description: "Text, or a key of the game's text. By default the id."}
        description: {type: string}
        stack: {type: integer, minimum: 1, maximum: 1000000000, description: How many fit one slot.}
        tags: {type: array, items: {type: string, format: name, minLength: 1, defines: item-tag}}
        asset: {type: string, refersTo: asset}
        spriteRef: {type: string, description: For a kit that draws it.}
        price: {type: integer, minimum: 0, maximum: 1000000000, description: What one is worth.}
        data: {description: Whatever the game likes.}
names: {item-tag: {summary: Add it to an item's `tags`.}}
moddable:
  [config, item, give_item, take_item, add_money, exchange, use_item, before-give-item, before-take-item,
   before-money-change, before-use-item]

state:
  player: {type: entity, summary: Who has had the starting money.}
components:
  bag:
    summary: Stacks of items, oldest first, and money.
    fields:
      money: {type: i64, minimum: 0, maximum: *most_money, path: money}
      capacity: {type: i32, minimum: 0, maximum: 10000, summary: "In slots. With 0, the config's."}
      slots:
        type: list
        fields: {item: &item {type: name, refersTo: item}, count: &count {type: i32, default: 1, minimum: 1}}
  parked-items:
    summary: Stacks whose item the game no longer has. They go back into the bag when it returns.
    fields:
      stacks: {type: list, fields: {item: *item, count: *count, slot: {type: i32, summary: Where it lay in the bag.}}}

listens: [entity-spawned]
events:
  item-given:
    summary: A bag has gained items, and now holds `total` of them.
    fields: {owner: entity, actor: entity, item: *item, count: i64, total: i64}
    narrate: "{owner} gets {count} {item}"
  item-taken:
    summary: A bag has lost items, and now holds `total` of them.
    fields: {owner: entity, actor: entity, item: *item, count: i64, total: i64}
  money-change:
    summary: A verb or a kit has changed a bag's money by `amount`.
    fields: {owner: entity, actor: entity, amount: i64, from: i64, to: i64}
  item-used:
    summary: Someone has used an item that they hold. Rules say what that does.
    fields: {actor: entity, item: *item}
    narrate: "{actor} uses {item}"
hooks:
  before-give-item: {summary: Can keep items out of a bag., fields: {owner: entity, item: *item, count: i64}}
  before-take-item: {summary: Can keep items in a bag., fields: {owner: entity, item: *item, count: i64}}
  before-money-change: {summary: Can keep a bag's money as it is., fields: {owner: entity, amount: i64}}
  before-use-item: {summary: Can keep someone from using an item., fields: {actor: entity, item: *item}}

verbs:
  give_item:
    summary: Puts all of these items in a bag, or none.
    primary: item
    args: {item: *item, count: *count, to: &actor {type: entity, default: actor}}
    refusals: {no-room: &no_room The items do not fit the bag., cancelled: &cancelled A hook said no.}
  take_item:
    summary: Takes all of these items from a bag, or none.
    primary: item
    args: {item: *item, count: *count, from: *actor}
    refusals: {not-enough-items: &few The bag holds too few., cancelled: *cancelled}
  add_money:
    summary: Adds money, or with a negative amount takes it.
    primary: amount
    args: {amount: i64, to: *actor}
    refusals: &money_refusals
      not-enough-money: It would go below zero.
      too-much-money: It would be more than a bag can hold.
      cancelled: *cancelled
  exchange:
    summary: Takes items and money from a bag and gives it others, whole or not at all.
    args: &exchange
      owner: *actor
      take: &counts
        type: value
        optional: true
        schema:
          type: object
          propertyNames: {refersTo: item}
          additionalProperties: {type: integer, minimum: 1, maximum: 2147483647}
      give: *counts
      pay: {type: i64, minimum: 0, default: 0}
      earn: {type: i64, minimum: 0, default: 0}
      with: {type: entity, optional: true, summary: "Gets what the owner loses, and supplies what it gains."}
    refusals: &exchange_refusals
      <<: *money_refusals
      no-room: *no_room
      not-enough-items: *few
      same-owner: The owner is also the other party.
  use_item:
    summary: Raises `item-used` for an item that the actor holds, and takes nothing.
    player: true
    primary: item
    args: {item: *item}
    refusals: {not-enough-items: *few, cancelled: *cancelled}

  has_item:
    kind: condition
    summary: Whether a bag holds at least so many.
    primary: item
    args: {item: *item, count: *count, owner: *actor}
  has_money:
    kind: condition
    summary: Whether a bag holds at least so much.
    primary: amount
    args: {amount: {type: i64, minimum: 0}, owner: *actor}
  can_exchange: {kind: condition, summary: "Whether `exchange` would succeed, hooks aside.", args: *exchange}
  item_has_tag: {kind: condition, summary: Whether an item has a tag., args: {item: *item, tag: {type: name, mentions: item-tag}}}
  count_item:
    kind: query
    summary: How many a bag holds.
    primary: item
    args: {item: *item, owner: *actor}
    result: i64
  get_money: {kind: query, summary: How much a bag holds., primary: owner, args: {owner: *actor}, result: i64}
  get_item:
    kind: query
    summary: An item as its content describes it.
    primary: item
    args: {item: *item}
    result:
      fields: {title: text, description: text, asset: name, price: i64, stack: i32, tags: {type: list, items: name}, data: value}
  get_inventory:
    kind: query
    personal: true
    player: true
    summary: A bag, with its text in the user's language.
    primary: owner
    args: {owner: *actor}
    result:
      fields:
        money: i64
        capacity: i32
        slots:
          type: list
          fields:
            item: name
            count: i32
            title: text
            description: text
            asset: name
            inert: {type: bool, summary: Its content has gone.}
    refusals: {not-yours: A player asked about another's bag.}

services:
  bags:
    summary: >-
      For other kits. An owner must be named: none is not the actor. An item may come twice in a list, and a count of 0
      is passed over.
    functions:
      count: {summary: "How many a bag holds, or 0 for what is dead or gone.", args: {owner: entity, item: *item}, result: i64}
      money: {args: {owner: entity}, result: i64}
      can_exchange:
        summary: Gives the refusal that `exchange` would, but asks no hook. It changes nothing.
        args: &typed_exchange
          owner: entity
          take: &stacks {type: list, fields: {item: *item, count: {type: i32, default: 1}}}
          give: *stacks
          pay: i64
          earn: i64
          with: {type: entity, summary: May be none.}
        refusals: &typed_refusals
          <<: *exchange_refusals
          no-such-item: The game has no such item.
          bad-value: An owner is dead, or a count or sum is negative.
      exchange:
        summary: >-
          As the verb. Its hooks may still cancel what `can_exchange` allowed, so make it your last check and your first
          write. It may add a component, so call it outside a query.
        args: *typed_exchange
        refusals: *typed_refusals
  items:
    functions:
      describe:
        summary: What to show for an item. It follows the user's language, so it must not be stored.
        args: {item: *item}
        result: {fields: {title: text, description: text, asset: name}}

resources:
  state: {query: get_inventory}

messages:
  items-parked: Some items are not in this version of the game. They take no room, and will be back if the game has them again.
