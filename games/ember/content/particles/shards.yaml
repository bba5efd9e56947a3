{count: 16, lifetime: [0.3, 0.6], speed: [2, 7], drag: 3, gravity: 10, size: [0.1, 0.25], color: [white, "#b5ecf5", "#6fb7e0", "#3f74b5"], endOpacity: 1, endScale: 0.3}
