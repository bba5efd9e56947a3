instances: []
