{src: sounds/kindle.wav, gain: 0.5}
