# Every bush bears fruit. The picture is transparent but for the berries, so the bush shows through.
- target: asset/terrain
  overlay: {file: art/fruit.png, at: [16, 112]}
