file: ../assets/sprites/spark.json
