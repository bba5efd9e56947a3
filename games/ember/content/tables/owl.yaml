drops: [{value: spark}, {value: spark}, {value: heart, chance: 0.5}]
