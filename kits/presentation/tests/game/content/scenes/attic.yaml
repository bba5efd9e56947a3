music: {sound: blip, fade: 2}
