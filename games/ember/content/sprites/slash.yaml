file: ../assets/sprites/slash.json
