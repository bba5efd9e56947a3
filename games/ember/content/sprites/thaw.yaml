file: ../assets/sprites/thaw.json
