file: ../assets/sprites/cinder.json
