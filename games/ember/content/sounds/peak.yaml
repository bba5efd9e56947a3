{src: music/peak, gain: 0.5}
