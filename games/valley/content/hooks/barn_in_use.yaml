hook: before-remove-building
match: {building: barn, byPlayer: true}
if: [{count_buildings: barn, lt: =herd.cows / 2 + 1}]
cancel: true
reason: building.inUse
