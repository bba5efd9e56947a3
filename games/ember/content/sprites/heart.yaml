file: ../assets/sprites/heart.json
