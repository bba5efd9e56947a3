{count: 14, lifetime: [0.3, 0.6], speed: [2, 6], drag: 4, size: [0.08, 0.18], color: ["#fff3b8", "#ffc24b", "#f47b35"], endOpacity: 1, endScale: 0.3}
