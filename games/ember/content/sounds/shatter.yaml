{src: sounds/shatter.wav, gain: 0.4, pitchVariation: 0.06}
