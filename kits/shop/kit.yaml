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
        title: {type: string, description: "Text, or a key of the game's text. By default the id."}
        stock:
          description: "What it sells: a list of items or offers, or a map from an item to its price or offer."
          type: [array, object]
          items:
            type: [string, object]
            refersTo: item
            required: [item]
            keys:
              item: &item_id {type: string, refersTo: item}
              <<: &offer
                price: &price {type: integer, minimum: 0, maximum: 1000000000, description: For one.}
                count: {type: integer, minimum: 0, maximum: 1000000000, description: How many it has. By default there is no end.}
                restock: {type: boolean, description: Whether the count returns each morning. By default it does.}
                seasons: {type: array, items: {type: string}, minItems: 1, description: When it is on sale. By default always.}
          propertyNames: {refersTo: item}
          additionalProperties:
            type: [integer, object, "null"]
            minimum: 0
            maximum: 1000000000
            keys: *offer
        buys:
          description: "A list of items, {item, price} or {tag}; a map from an item to its price; or true for all that has a price."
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
        markup: {type: number, minimum: 0, maximum: 1000, default: 1, description: Times an item's own price is what it asks.}
        payRate: {type: number, minimum: 0, maximum: 1000, default: 1, description: Times an item's own price is what it pays.}
        reach: {type: number, minimum: 0, default: 3, description: How far a customer may walk before it closes.}
moddable: [shop, open_shop, close_shop, buy, sell, restock, before-open-shop, before-buy, before-sell]

state:
  sold:
    summary: What has gone from limited stock since it was last filled.
    type: list
    fields: {shop: {type: name, refersTo: shop}, item: {type: name, refersTo: item}, count: {type: i32, minimum: 0}}
components:
  customer:
    summary: On whoever has a shop open, with where they stood when it opened.
    fields: {shop: {type: name, refersTo: shop, path: shop}, scene: entity, x: f64, y: f64}

listens: [calendar.day-start]
events:
  shop-opened: {summary: A shop is open for the actor., fields: {shop: &shop {type: name, refersTo: shop}, actor: entity}}
  shop-closed: {summary: The actor has closed it or left it., fields: {shop: *shop, actor: entity}}
  item-bought:
    summary: The actor has bought items at `price` each.
    fields: &trade {shop: *shop, actor: entity, item: &item {type: name, refersTo: item}, count: i32, price: i64, total: i64}
    narrate: "{actor} buys {count} {item} for {total}"
  item-sold:
    summary: The actor has sold items at `price` each.
    fields: *trade
    narrate: "{actor} sells {count} {item} for {total}"
  shop-restocked: {summary: Stock that had been sold is back., fields: {shop: *shop}}
hooks:
  before-open-shop: {summary: Can keep a shop shut., fields: {shop: *shop, actor: entity}}
  before-buy:
    summary: Can change the price of one, or cancel. `get_shop` asks it too.
    fields: &deal {shop: *shop, actor: entity, item: *item, count: i32, price: {type: i64, mutable: true}}
  before-sell:
    summary: Can change the price of one, or cancel. `get_shop` asks it too.
    fields: *deal

verbs:
  open_shop:
    summary: Lets a customer trade with a shop, and closes any other.
    primary: shop
    args: {shop: *shop, customer: &customer {type: entity, default: actor}}
    refusals: {cancelled: &cancelled A hook said no.}
  close_shop:
    summary: Closes the customer's shop, if one is open.
    player: true
    args: {customer: *customer}
    refusals: {not-yours: &not_yours A player tried to act for someone else.}
  buy:
    summary: Buys all of these items, or none, and gives what they cost.
    player: true
    primary: item
    args: &trade_args
      item: *item
      count: {type: i32, default: 1, minimum: 1}
      shop: &open {type: name, refersTo: shop, optional: true, summary: By default the one that is open.}
      customer: *customer
    result: i64
    refusals:
      <<: &trade_refusals
        <<: &shop_refusals
          not-open: No shop is open for the customer, or a player named another.
          not-yours: *not_yours
          no-such-shop: The open shop's content has gone.
        bad-price: A hook set a price below 0 or above 1000000000.
        cancelled: *cancelled
      not-for-sale: The shop does not sell it.
      out-of-season: The shop sells it in other seasons.
      out-of-stock: The shop has too few left.
      not-enough-money: The customer cannot pay.
      no-room: The items do not fit the bag.
  sell:
    summary: Sells all of these items, or none, and gives what they fetched.
    player: true
    primary: item
    args: *trade_args
    result: i64
    refusals:
      <<: *trade_refusals
      not-wanted: The shop does not buy it.
      not-enough-items: The customer has too few.
      too-much-money: It would be more than a bag can hold.
  restock:
    summary: Fills a shop's limited stock, also what does not return by itself.
    primary: shop
    args: {shop: *shop}
  get_shop:
    kind: query
    personal: true
    player: true
    summary: What a shop sells today and what it buys, at this customer's prices and in the user's language.
    primary: shop
    args: {shop: *open, customer: *customer}
    result:
      fields:
        shop: name
        title: text
        money: {type: i64, summary: The customer's.}
        stock: &rows
          type: list
          fields:
            item: name
            title: text
            description: text
            asset: name
            price: i64
            owned: {type: i64, summary: How many the customer holds.}
            limited: bool
            left: {type: i32, summary: Of limited stock.}
            allowed: {type: bool, summary: False when it is sold out or a hook bars it.}
        buys: *rows
    refusals: *shop_refusals

systems:
  watch_customers: {phase: late-update, summary: Closes the shop of whoever has walked away.}

diagnostics:
  missing-price: An item with no price, in the shop or of its own.
  duplicate-offer: An item twice in one list.
  bad-offer: A line of `buys` with both or neither of `item` and `tag`.
  unknown-season: "A warning: a season that the calendar lacks."
  out-of-range: A rate that takes a price above 1,000,000,000.
  money-loop: "A warning: a shop that pays more for an item than it asks."
  unknown-tag: "A warning: a tag that no item has."
  no-calendar: "A warning: `seasons` in a game with no calendar. The item is always on sale."
