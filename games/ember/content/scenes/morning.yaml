title: morning.title
role: credits
onLeave: discard
background: {color: "#6fb7e0", image: backdrops/morning.png}
music: lullaby
fade: {color: "#fff3b8", duration: 2.4}
ui: [morning]
