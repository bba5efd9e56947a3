{weight: 0}
