{src: music/wood, gain: 0.5}
