{src: music/lullaby, gain: 0.5}
