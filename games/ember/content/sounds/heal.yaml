{src: sounds/heal.wav, gain: 0.5}
