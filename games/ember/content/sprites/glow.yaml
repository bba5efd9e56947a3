file: ../assets/sprites/glow.json
