id: inventory
version: 1.1.0
summary: Items and money, kept in bags.
library: inventory
abi: "1.1"
optional: {game.engine: "^1.0"}
tolerant: true

config:
  keys:
    capacity: {type: integer, minimum: 1, maximum: 10000, default: 36, description: The number of slots in a bag that does not set its own capacity.}
    stack: {type: integer, minimum: 1, maximum: 1000000000, default: 999, description: The stack size of an item that does not set its own.}
    startingMoney: {type: integer, minimum: 0, maximum: &most_money 1000000000000000, default: 0, description: The money that the player starts with.}

content:
  item:
    summary: An item that a bag can hold.
    folder: items
    schema:
      keys:
        title: {type: string, description: "The display name, as text or a localisation key. The default is the id."}
        description: {type: string}
        stack: {type: integer, minimum: 1, maximum: 1000000000, description: How many of the item fit in one slot.}
        tags: {type: array, items: {type: string, format: name, minLength: 1, defines: item-tag}}
        asset: {type: string, refersTo: asset}
        spriteRef: {type: string, description: The id of the sprite to draw.}
        price: {type: integer, minimum: 0, maximum: 1000000000, description: "The value of one item, which shops use."}
        data: {description: Any data of your own. The kit ignores it.}
names: {item-tag: {summary: Add it to an item's `tags`.}}
moddable:
  [config, item, give_item, take_item, add_money, exchange, use_item, before-give-item, before-take-item,
   before-money-change, before-use-item]

state:
  player: {type: entity, summary: The entity that has received the starting money.}
components:
  bag:
    summary: "An entity's inventory: its money, and its stacks of items with the oldest first."
    fields:
      money: {type: i64, minimum: 0, maximum: *most_money, path: money}
      capacity: {type: i32, minimum: 0, maximum: 10000, summary: "The number of slots. If 0, the config's `capacity` applies."}
      slots:
        type: list
        fields: {item: &item {type: name, refersTo: item}, count: &count {type: i32, default: 1, minimum: 1}}
  parked-items:
    summary: Stacks whose item has been removed from the game. They return to the bag if the item is added again.
    fields:
      stacks: {type: list, fields: {item: *item, count: *count, slot: {type: i32, summary: The slot that the stack had in the bag.}}}

listens: [entity-spawned]
events:
  item-given:
    summary: A bag has gained `count` of an item, and now holds `total`.
    fields: {owner: entity, actor: entity, item: *item, count: i64, total: i64}
    narrate: "{owner} gets {count} {item}"
  item-taken:
    summary: A bag has lost `count` of an item, and now holds `total`.
    fields: {owner: entity, actor: entity, item: *item, count: i64, total: i64}
  money-change:
    summary: A verb or a kit has changed a bag's money by `amount`.
    fields: {owner: entity, actor: entity, amount: i64, from: i64, to: i64}
  item-used:
    summary: The actor has used an item from its bag. Rules decide the effect.
    fields: {actor: entity, item: *item}
    narrate: "{actor} uses {item}"
hooks:
  before-give-item: {summary: Runs before items are added to a bag. Can cancel the whole action., fields: {owner: entity, item: *item, count: i64}}
  before-take-item: {summary: Runs before items are taken from a bag. Can cancel the whole action., fields: {owner: entity, item: *item, count: i64}}
  before-money-change: {summary: Runs before a bag's money changes. Can cancel the whole action., fields: {owner: entity, amount: i64}}
  before-use-item: {summary: Runs before an item is used. Can cancel the use., fields: {actor: entity, item: *item}}

verbs:
  give_item:
    summary: Adds items to a bag. Nothing is added unless they all fit.
    primary: item
    args: {item: *item, count: *count, to: &actor {type: entity, default: actor}}
    refusals: {no-room: &no_room The items do not fit in the bag., cancelled: &cancelled A hook cancelled the action.}
  take_item:
    summary: Removes items from a bag. Nothing is removed unless the bag holds them all.
    primary: item
    args: {item: *item, count: *count, from: *actor}
    refusals: {not-enough-items: &few The bag holds too few of the item., cancelled: *cancelled}
  add_money:
    summary: Adds money to a bag. A negative amount removes money.
    primary: amount
    args: {amount: i64, to: *actor}
    refusals: &money_refusals
      not-enough-money: The bag holds too little money.
      too-much-money: The bag's money would exceed 10^15.
      cancelled: *cancelled
  exchange:
    summary: Removes `take` and `pay` from a bag, and adds `give` and `earn`. Either all of it happens or nothing does.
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
      with: {type: entity, optional: true, summary: "The other party, which receives what the owner loses and supplies what the owner gains."}
    refusals: &exchange_refusals
      <<: *money_refusals
      no-room: *no_room
      not-enough-items: *few
      same-owner: "`with` and `owner` are the same entity."
  use_item:
    summary: Raises `item-used` for an item in the actor's bag. It does not consume the item.
    player: true
    primary: item
    args: {item: *item}
    refusals: {not-enough-items: *few, cancelled: *cancelled}

  has_item:
    kind: condition
    summary: True if a bag holds at least `count` of the item.
    primary: item
    args: {item: *item, count: *count, owner: *actor}
  has_money:
    kind: condition
    summary: True if a bag holds at least `amount` of money.
    primary: amount
    args: {amount: {type: i64, minimum: 0}, owner: *actor}
  can_exchange: {kind: condition, summary: True if `exchange` would succeed. It does not run hooks., args: *exchange}
  item_has_tag: {kind: condition, summary: True if the item has the tag., args: {item: *item, tag: {type: name, mentions: item-tag}}}
  count_item:
    kind: query
    summary: Returns how many of an item a bag holds.
    primary: item
    args: {item: *item, owner: *actor}
    result: i64
  get_money: {kind: query, summary: Returns the money in a bag., primary: owner, args: {owner: *actor}, result: i64}
  get_item:
    kind: query
    summary: Returns an item's definition, as written in its document.
    primary: item
    args: {item: *item}
    result:
      fields: {title: text, description: text, asset: name, price: i64, stack: i32, tags: {type: list, items: name}, data: value}
  get_inventory:
    kind: query
    personal: true
    player: true
    summary: Returns a bag's money and slots, with text in the user's language.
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
            inert: {type: bool, summary: True if the item has been removed from the game.}
    refusals: {not-yours: A player asked about another entity's bag.}

services:
  bags:
    summary: Reads and changes bags for other kits, which must always name the owner. A list may repeat an item, and a count of 0 is ignored.
    functions:
      count: {summary: "Returns how many of an item a bag holds, or 0 if the owner or the item no longer exists.", args: {owner: entity, item: *item}, result: i64}
      money: {args: {owner: entity}, result: i64, summary: Returns the money in a bag.}
      can_exchange:
        summary: Returns the refusal that `exchange` would give, if any. It runs no hooks and changes nothing.
        args: &typed_exchange
          owner: entity
          take: &stacks {type: list, fields: {item: *item, count: {type: i32, default: 1}}}
          give: *stacks
          pay: i64
          earn: i64
          with: {type: entity, summary: "The other party, or no entity."}
        refusals: &typed_refusals
          <<: *exchange_refusals
          no-such-item: The item does not exist.
          bad-value: An owner no longer exists, or a count or an amount of money is negative.
      exchange:
        summary: Works like the verb `exchange`, whose hooks can still cancel, so make it your last check and your first write. It may add a component, so call it outside a query.
        args: *typed_exchange
        refusals: *typed_refusals
  items:
    functions:
      describe:
        summary: Returns an item's title, description and asset for display. The text is in the user's language, so do not store it in the world.
        args: {item: *item}
        result: {fields: {title: text, description: text, asset: name}}

resources:
  state: {query: get_inventory}

messages:
  items-parked: Some items are not in this version of the game. They take no room, and will be back if the game has them again.
