{rate: 5, lifetime: [0.5, 1], speed: [0.6, 1.4], spread: 50, area: [0.5, 0.2], size: 0.07, color: ["#ffc24b", "#f47b35"], endColor: "#cf3a45", endOpacity: 0.6}
