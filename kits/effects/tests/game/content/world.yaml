instances: [{id: player, at: [2, 2], components: {sight: {radius: 3}}}]
