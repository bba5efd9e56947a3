file: ../assets/sprites/brazier.json
