file: ../assets/sprites/floe.json
