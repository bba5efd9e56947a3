id: motion-hills
summary: A walker and a lift that go to and fro, and raise no event. tests/allocation runs it.
kits:
  grid: {}
  motion: {config: {gravity: 40}}
