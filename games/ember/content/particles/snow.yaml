{rate: 120, area: [66, 48], lifetime: [4, 6], speed: [0.7, 1.5], direction: 110, spread: 30, size: [0.06, 0.13], color: white, endOpacity: 0.3}
