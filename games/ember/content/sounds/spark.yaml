{src: sounds/spark.wav, gain: 0.25, pitchVariation: 0.06}
