stages: [{id: chick, days: 4}, hen]
produce: [{item: egg}]
