file: ../assets/sprites/gate.json
