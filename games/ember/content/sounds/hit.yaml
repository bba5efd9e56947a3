{src: sounds/hit.wav, gain: 0.5, pitchVariation: 0.06}
