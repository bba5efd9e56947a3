{weight: 3, tags: [red, heavy]}
