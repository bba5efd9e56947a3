stack: 999
