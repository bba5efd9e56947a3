file: ../assets/sprites/sun.json
