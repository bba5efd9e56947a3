file: ../assets/sprites/crag-owl.json
