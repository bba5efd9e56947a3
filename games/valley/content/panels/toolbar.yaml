hud: true
anchor: top
style: plain
if: [{not: in_dialogue}, {not: {var: actor.shop}}, {not: {var: chosen.inMenu}}]
with: {seeds: {count_item: =player.seed}}
items:
  - row:
      - {if: {var: seeds}, button: hud.bag, id: seed, sprite: {item: =player.seed}, detail: "{seeds}", then: [{push_scene: bag}]}
      - {if: {not: {var: seeds}}, button: hud.bag, then: [{push_scene: bag}]}
      - {button: hud.journal, then: [{push_scene: journal}]}
      - {button: hud.build, then: [{push_scene: build}]}
      - {button: hud.menu, then: [{push_scene: pause}]}
