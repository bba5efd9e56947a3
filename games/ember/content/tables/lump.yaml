drops: [{value: spark}, {value: spark, chance: 0.5}, {value: heart, chance: 0.2}]
