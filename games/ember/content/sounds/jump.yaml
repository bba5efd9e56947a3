{src: sounds/jump.wav, gain: 0.25, pitchVariation: 0.06}
