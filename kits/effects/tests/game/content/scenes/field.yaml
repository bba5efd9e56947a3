next: cave
onLeave: discard
camera: {at: [5, 5], zoom: 2}
instances: [{id: beacon, archetype: torch, at: [5, 5]}]
