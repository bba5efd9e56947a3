hud: true
anchor: bottom
if: [=run.hint != '', is_alive, {not: {in_scene: pause}}]
items: ["{run.hint|hints.*}"]
