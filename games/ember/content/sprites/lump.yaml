file: ../assets/sprites/lump.json
