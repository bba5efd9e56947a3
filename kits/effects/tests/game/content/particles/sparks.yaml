{speed: [0.5, 1.5], spread: 40, color: yellow, endColor: red, glow: true}
