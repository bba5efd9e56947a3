next: field
fog: {enabled: true}
instances: [{id: torch, archetype: torch, at: [4, 2]}, {id: far-torch, archetype: torch, at: [70, -3]}]
