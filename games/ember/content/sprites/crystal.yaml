file: ../assets/sprites/crystal.json
