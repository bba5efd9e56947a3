{kind: interface, onLeave: discard, stopsTime: true, ui: [pause]}
