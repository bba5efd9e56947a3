game:
  title: Ember
  tagline: The sun has frozen. You are the last flame.
places: {wood: Rowan Wood, peak: The Cold Peak}
controls: {across: Left/right, along: Up/down, strike: Sword, leap: Leap, pause: Pause}
menu:
  play: Play
  options: Options
  quit: Quit
  sure: Leave this game, and return to the title?
  paused: Paused
  resume: Resume
  volume: Volume
  music: Music
  retry: Rekindle
  again: Play again
languages: {en: English, pl: Polski}
hints:
  walk: "{input:across} {input:along} to walk. Find three braziers."
  sword: "{input:strike} swings your sword."
  dash: "{input:leap} dashes out of danger."
  guarded: Too cold to light. Defeat its guards first.
  gate: "Light {left, plural, one {# more brazier} other {# more braziers}} to melt the ice."
  jump: "{input:leap} jumps. Hold it to go higher."
  drop: Press down to drop through a ledge.
  ferry: Ride the floe across.
  hoist: Wait for the floe to come down.
  sun: Break the ice!
warmer: Warmer!
snuffed:
  title: Snuffed out
  text: But a coal still glows.
morning:
  title: Good morning!
  sparks: "You gave the sun {run.sparks, plural, one {# spark} other {# sparks}}."
  deaths: "{run.deaths, plural, =0 {You never went out.} one {You went out once.} other {You went out # times.}}"
