file: ../assets/sprites/hero.json
