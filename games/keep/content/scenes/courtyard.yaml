title: places.courtyard
role: level
background: "#10142b"
audio: theme
layers: [floor, things, air]
entries:
  start: {at: [9, 10], yaw: 270}
  well: {at: [7, 7], yaw: 270}
  from-cellar: {at: [17, 2], yaw: 90}
  from-keep: {at: [9, 2], yaw: 90}
  west-post: [3, 3]
  east-post: [15, 3]
  pond: [6, 10]
zones:
  cellar-steps: {at: [17, 1]}
  keep-steps: {at: [9, 1]}
instances:
  - {id: maud, archetype: lamplighter, at: [7, 6]}
  - {id: guard, archetype: guard, place: west-post}
  - {id: goose, archetype: goose, at: [14, 7], yaw: 180}
  - {id: well, archetype: well, at: [6, 6]}
  - {id: apple-tree, archetype: apple-tree, at: [2, 5]}
  - {id: key, archetype: key, at: [17, 7]}
  - {id: pond-pearl, archetype: pearl, at: [1, 10]}
  - {id: cellar-door, archetype: door, at: [17, 1]}
  - {id: gate, archetype: portcullis, at: [9, 1]}
  - {archetype: pond, at: [2, 8]}
  - {archetype: banner, at: [7, 1]}
  - {archetype: banner, at: [11, 1]}
  - {archetype: torch, at: [4, 1]}
  - {archetype: torch, at: [8, 1]}
  - {archetype: torch, at: [10, 1]}
  - {archetype: torch, at: [16, 1]}
  - {archetype: rain, at: [-2, -6]}
