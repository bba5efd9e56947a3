{src: sounds/hurt.wav, gain: 0.5}
