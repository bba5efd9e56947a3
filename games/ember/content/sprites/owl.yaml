file: ../assets/sprites/owl.json
