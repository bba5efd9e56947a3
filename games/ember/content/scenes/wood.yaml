title: places.wood
role: level
music: wood
fade: {color: "#1b1430", duration: 0.8}
camera: {smoothing: 0.12}
