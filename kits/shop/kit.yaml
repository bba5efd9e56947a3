id: shop
version: 1.1.0
summary: Shops that sell and buy items for money.
library: shop
abi: "1.0"
requires: {inventory: "^1.0"}
optional: {calendar: "^1.0", game.engine: "^1.0"}
tolerant: true

content:
  shop:
    summary: What a shop sells and buys, and at what prices.
    folder: shops
    schema:
      keys:
        title: {type: string, description: "The display name, as text or a localisation key. The default is the id."}
        stock:
          description: "What the shop sells: a list of items or offers, or a map from each item to its price or offer."
          type: [array, object]
          items:
            type: [string, object]
            refersTo: item
            required: [item]
            keys:
              item: &item_id {type: string, refersTo: item}
              <<: &offer
                price: &price {type: integer, minimum: 0, maximum: 1000000000, description: The price of one item.}
                count: {type: integer, minimum: 0, maximum: 1000000000, description: How many the shop has. The default is unlimited.}
                restock: {type: boolean, description: Whether the count is refilled each morning. The default is true.}
                seasons: {type: array, items: {type: string}, minItems: 1, description: The seasons in which the item is on sale. The default is all seasons.}
          propertyNames: {refersTo: item}
          additionalProperties:
            type: [integer, object, "null"]
            minimum: 0
            maximum: 1000000000
            keys: *offer
        buys:
          description: "What the shop buys: a list of items, {item, price} or {tag}, or a map from item to price. With true, it buys every item that has a price."
          type: [array, object, boolean]
          items:
            type: [string, object]
            refersTo: item
            keys: {item: *item_id, tag: {type: string, mentions: item-tag}, price: *price}
          propertyNames: {refersTo: item}
          additionalProperties:
            type: [integer, object, "null"]
            minimum: 0
            maximum: 1000000000
            keys: {price: *price}
        markup: {type: number, minimum: 0, maximum: 1000, default: 1, description: Multiplies an item's own price to give the price that the shop charges.}
        payRate: {type: number, minimum: 0, maximum: 1000, default: 1, description: Multiplies an item's own price to give the price that the shop pays.}
        reach: {type: number, minimum: 0, default: 3, description: How far a customer may move before the shop closes.}
moddable: [shop, open_shop, close_shop, buy, sell, restock, before-open-shop, before-buy, before-sell]

state:
  sold:
    summary: How much limited stock has been sold since it was last refilled.
    type: list
    fields: {shop: {type: name, refersTo: shop}, item: {type: name, refersTo: item}, count: {type: i32, minimum: 0}}
components:
  customer:
    summary: The shop that an entity has open, and where the entity stood when the shop opened.
    fields: {shop: {type: name, refersTo: shop, path: shop}, scene: entity, x: f64, y: f64}

listens: [calendar.day-start]
events:
  shop-opened: {summary: A shop has been opened for the actor., fields: {shop: &shop {type: name, refersTo: shop}, actor: entity}}
  shop-closed: {summary: "The actor's shop has closed, or the actor has left it.", fields: {shop: *shop, actor: entity}}
  item-bought:
    summary: The actor has bought items at `price` each.
    fields: &trade {shop: *shop, actor: entity, item: &item {type: name, refersTo: item}, count: i32, price: i64, total: i64}
    narrate: "{actor} buys {count} {item} for {total}"
  item-sold:
    summary: The actor has sold items at `price` each.
    fields: *trade
    narrate: "{actor} sells {count} {item} for {total}"
  shop-restocked: {summary: A shop's sold stock has been refilled., fields: {shop: *shop}}
hooks:
  before-open-shop: {summary: Runs before a shop opens. Cancel it to keep the shop closed., fields: {shop: *shop, actor: entity}}
  before-buy:
    summary: Runs before a customer buys, and in `get_shop`. Can change the unit `price`, or cancel.
    fields: &deal {shop: *shop, actor: entity, item: *item, count: i32, price: {type: i64, mutable: true}}
  before-sell:
    summary: Runs before a customer sells, and in `get_shop`. Can change the unit `price`, or cancel.
    fields: *deal

verbs:
  open_shop:
    summary: Opens a shop for a customer, and closes any other shop that the customer has open.
    primary: shop
    args: {shop: *shop, customer: &customer {type: entity, default: actor}}
    refusals: {cancelled: &cancelled A hook cancelled the action.}
  close_shop:
    summary: Closes the customer's shop, if one is open.
    player: true
    args: {customer: *customer}
    refusals: {not-yours: &not_yours A player gave another entity as the customer.}
  buy:
    summary: Buys items from a shop, and returns the total cost. Either all are bought or none.
    player: true
    primary: item
    args: &trade_args
      item: *item
      count: {type: i32, default: 1, minimum: 1}
      shop: &open {type: name, refersTo: shop, optional: true, summary: The shop. The default is the customer's open shop.}
      customer: *customer
    result: i64
    refusals:
      <<: &trade_refusals
        <<: &shop_refusals
          not-open: The customer has no shop open, or a player named a shop other than the open one.
          not-yours: *not_yours
          no-such-shop: The open shop has been removed from the game.
        bad-price: A hook set a price below 0 or above 1,000,000,000.
        cancelled: *cancelled
      not-for-sale: The shop does not sell the item.
      out-of-season: The shop does not sell the item in this season.
      out-of-stock: The shop has too few of the item left.
      not-enough-money: The customer has too little money.
      no-room: The items do not fit in the customer's bag.
  sell:
    summary: Sells items to a shop, and returns the total paid. Either all are sold or none.
    player: true
    primary: item
    args: *trade_args
    result: i64
    refusals:
      <<: *trade_refusals
      not-wanted: The shop does not buy the item.
      not-enough-items: The customer has too few of the item.
      too-much-money: The customer's money would exceed 10^15.
  restock:
    summary: "Refills all of a shop's limited stock, including offers with `restock: false`."
    primary: shop
    args: {shop: *shop}
  get_shop:
    kind: query
    personal: true
    player: true
    summary: Returns what a shop sells today and what it buys, at this customer's prices and in the user's language.
    primary: shop
    args: {shop: *open, customer: *customer}
    result:
      fields:
        shop: name
        title: text
        money: {type: i64, summary: The customer's money.}
        stock: &rows
          type: list
          fields:
            item: name
            title: text
            description: text
            asset: name
            price: i64
            owned: {type: i64, summary: How many of the item the customer holds.}
            limited: bool
            left: {type: i32, summary: "How many remain, if the stock is limited."}
            allowed: {type: bool, summary: False if the item is sold out or a hook cancels the trade.}
        buys: *rows
    refusals: *shop_refusals

systems:
  watch_customers: {phase: late-update, summary: Closes the shop of each customer who has walked away.}

diagnostics:
  missing-price: An item has no price, either in the shop or in its own document.
  duplicate-offer: An item appears twice in one list.
  bad-offer: An entry of `buys` has both `item` and `tag`, or neither.
  unknown-season: "Warning: an offer names a season that the calendar does not have."
  out-of-range: "`markup` or `payRate` raises a price above 1,000,000,000."
  money-loop: "Warning: a shop pays more for an item than it charges."
  unknown-tag: "Warning: `buys` names a tag that no item has."
  no-calendar: "Warning: an offer has `seasons`, but the game has no calendar. The item is always on sale."
