id: movement-sample
summary: A yard with a villager and a crate in it.
kits:
  movement: {config: {diagonal: true}}
  routing: {config: {speed: 30}}  # It holds and releases.
