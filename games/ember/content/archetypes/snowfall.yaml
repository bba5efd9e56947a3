components: {emitter: {particles: snow}, size: [0, 0]}
