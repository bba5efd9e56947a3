id: save_golden
version: 1.0.0
summary: Rotates many points, in a loop that compilers like to vectorise and fuse.
library: save_golden
abi: "1.0"
state: {spread: f64}
components:
  point: {fields: {x: f64, y: f64, spin: f64, u: f32, v: f32}}
systems:
  rotate: {phase: physics}
  jostle: {every: 7}
