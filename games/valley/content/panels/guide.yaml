# What to do next: the first lesson that is not over, and then the feast.
hud: true
anchor: bottom-left
if: [{not: in_dialogue}, {not: {var: actor.shop}}, {not: {var: chosen.inMenu}}]
with:
  # How many in a row are over.
  lesson: "=learnt.till * (1 + learnt.sow * (1 + learnt.water * (1 + learnt.feed *
    (1 + learnt.sleep * (1 + learnt.harvest * (1 + learnt.sell))))))"
  stage: player.questProgress.feast
items:
  - if: {var: site.visible}
    column: [guide.site, {id: cancel, button: menu.cancel, then: [{hide: site}]}]
  - if: =not site.visible and lesson < 7
    column:
      - {if: {var: lesson, eq: 0}, label: guide.till, sprite: soil}
      - {if: [{var: lesson, eq: 1}, {is_season: spring}], label: guide.sow, sprite: parsnip_seed}
      - {if: [{var: lesson, eq: 1}, {not: {is_season: spring}}], label: guide.sowLate, sprite: mira}
      - {if: {var: lesson, eq: 2}, label: guide.water, sprite: golden_can}
      - {if: {var: lesson, eq: 3}, label: guide.feed, sprite: hen}
      - {if: {var: lesson, eq: 4}, label: guide.sleep, sprite: bed}
      - {if: {var: lesson, eq: 5}, label: guide.harvest, sprite: parsnip}
      - {if: {var: lesson, eq: 6}, label: guide.sell, sprite: coin}
  - if: =not site.visible and lesson == 7
    column:
      - {if: {var: stage, eq: 0}, label: guide.edda, sprite: edda}
      - if: {var: stage, eq: 1}
        with: {parsnips: {count_item: parsnip}}
        column:
          - {label: feast.soup, sprite: parsnip}
          - {if: =parsnips < 5, label: hint.parsnips, style: muted}
          - {if: =parsnips >= 5, label: hint.deliver, style: muted}
      - if: {var: stage, eq: 2}
        with:
          - {tomatoes: {count_item: tomato}, small: {count_item: egg}, large: {count_item: large_egg}}
          - {eggs: =small + large}
        column:
          - {label: feast.tart, sprite: tomato}
          - {if: =tomatoes < 6, label: hint.tomatoes, style: muted}
          - {if: =eggs < 6, label: hint.eggs, style: muted}
          - {if: =tomatoes >= 6 and eggs >= 6, label: hint.deliver, style: muted}
      - if: {var: stage, eq: 3}
        with: {pumpkins: {count_item: pumpkin}, milk: {count_item: milk}, barns: {count_buildings: barn}}
        column:
          - {label: feast.pie, sprite: pumpkin}
          - {if: =pumpkins < 3, label: hint.pumpkins, style: muted}
          - {if: =milk < 2 and barns == 0, label: hint.barn, style: muted}
          - {if: =milk < 2 and barns > 0 and herd.cows == 0, label: hint.calf, style: muted}
          - {if: =milk < 2 and herd.cows > 0, label: hint.milk, style: muted}
          - {if: =pumpkins >= 3 and milk >= 2, label: hint.deliver, style: muted}
      # Fishing costs nothing, so an empty purse is never the end.
      - {if: "=stage in [1, 2, 3] and player.money < 100", label: hint.coins, style: muted}
      - {if: {var: stage, eq: 4}, label: feast.attend, sprite: edda}
      - {if: {var: stage, eq: 5}, label: guide.done, sprite: heart}
