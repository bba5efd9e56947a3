game: {title: Pocket Circuit}
tracks: {oval: Sunday Oval, canyon: Rattlesnake Run}
controls:
  steer: Steer
  throttle: Throttle
  reverse: Reverse
  hints: "{input:throttle} drive    {input:steer} steer    {input:reverse} brake and reverse"
menu:
  pause: Pause
  paused: Paused
  resume: Resume
  again: Race again
  leave: Choose a track
  options: Options
  sound: Sound
  volumes: {"0": "Off", "4": Soft, "8": Loud}
race:
  go: Go!
  lap: "Lap {own.lap}/{own.laps}"
  best: "Best {own.bestLap}"
  speed: "{speed} km/h"
  lastLap: Last lap!
  wrongWay: Wrong way!
  won: You win!
  lost: "You came {own.place|places.*}"
  racing: Racing
places: {"1": 1st, "2": 2nd, "3": 3rd, "4": 4th, "5": 5th, "6": 6th}
drivers: {you: You, vesper: Vesper, mango: Mango, tack: Tack, juniper: Juniper, dozy: Dozy}
