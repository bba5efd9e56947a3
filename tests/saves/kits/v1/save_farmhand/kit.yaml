id: save_farmhand
version: 1.0.0
summary: Built once, against the first save_farm.
library: save_farmhand
abi: "1.0"
requires: {save_farm: "^1.0"}
state: {heard: i32, tallest: i32}
listens: [ripened]
systems:
  measure: {phase: late-update}
