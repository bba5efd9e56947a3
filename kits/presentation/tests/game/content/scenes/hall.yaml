music: blip
