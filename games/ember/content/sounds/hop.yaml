{src: sounds/hop.wav, gain: 0.2, pitchVariation: 0.06}
