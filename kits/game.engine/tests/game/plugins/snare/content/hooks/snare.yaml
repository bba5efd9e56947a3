# The maze sends the player on, and this sends them back for ever.
hook: engine.scene.change
match: {from: maze}
set: {to: maze}
