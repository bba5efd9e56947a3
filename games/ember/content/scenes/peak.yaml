title: places.peak
role: level
music: peak
fade: {color: "#1b1430", duration: 0.8}
camera: {smoothing: 0.15, offset: [0, -1.3]}
world: {kit: motion, config: {gravity: 48, maxFallSpeed: 20}}
