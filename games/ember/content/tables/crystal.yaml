entries: {spark: 5, heart: 1, nothing: 3}
