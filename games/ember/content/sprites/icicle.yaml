file: ../assets/sprites/icicle.json
