{src: sounds/dawn.wav, gain: 0.5}
