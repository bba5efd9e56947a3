{kind: interface, role: defeat, onLeave: discard, ui: [snuffed]}
