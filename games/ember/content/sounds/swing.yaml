{src: sounds/swing.wav, gain: 0.35, pitchVariation: 0.06}
