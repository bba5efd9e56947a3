instances: [{id: player, at: [0, 50]}]
