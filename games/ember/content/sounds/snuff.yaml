{src: sounds/snuff.wav, gain: 0.5}
