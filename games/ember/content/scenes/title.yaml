title: game.title
role: menu
onLeave: discard
background: {color: "#1b1430", image: backdrops/night.png}
music: lullaby
ui: [logo, title]
