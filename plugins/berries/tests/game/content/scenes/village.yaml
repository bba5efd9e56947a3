next: farm
instances: []
