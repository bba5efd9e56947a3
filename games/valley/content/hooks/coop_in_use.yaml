hook: before-remove-building
match: {building: coop, byPlayer: true}
if: [{count_buildings: coop, lt: =herd.hens / 3 + 1}]
cancel: true
reason: building.inUse
