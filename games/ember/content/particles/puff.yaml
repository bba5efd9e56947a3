{count: 7, lifetime: 0.35, speed: [1, 2.5], drag: 4, size: [0.15, 0.3], color: [white, "#e9edfb"], endOpacity: 0.8, endScale: 0.2}
