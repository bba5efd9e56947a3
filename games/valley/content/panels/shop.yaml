hud: true
modal: true
if: {var: actor.shop}
with: {store: get_shop}
key: store.shop
title: "{store.title}"
back: [close_shop]
items:
  - {label: shop.purse, sprite: coin}
  - list: store.stock
    items:
      - if: &sold_out =row.limited and row.left == 0
        id: sold_out
        button: shop.buy
        detail: shop.soldOut
        sprite: {item: =row.item}
        enabled: [{var: row.allowed}]
      - if: {not: *sold_out}
        id: buy
        button: shop.buy
        detail: shop.offer
        sprite: {item: =row.item}
        enabled: [{var: row.allowed}, {has_money: =row.price}]
        then: [{buy: =row.item}]
  - {label: shop.wanted, style: muted}
  - list: store.buys
    items:
      - if: {var: row.owned}
        row:
          - {id: sell, button: shop.sell, detail: shop.offer, sprite: {item: =row.item}, then: [{sell: =row.item}]}
          - {id: sell_all, button: shop.sellAll, then: [{sell: {item: =row.item, count: =row.owned}}]}
  - {button: menu.leave, then: [close_shop]}
