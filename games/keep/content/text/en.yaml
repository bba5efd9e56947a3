game: {title: Gull Keep, tagline: "A dark beacon, a rising storm, and a goose."}
menu:
  play: Play
  load: Load
  save: Save
  settings: Settings
  satchel: Satchel
  loading: Loading…
  pause: Pause
  paused: Paused
  resume: Resume
  continue: Continue
  use: Use
  empty: Nothing but crumbs.
  language: Language
  volume: Volume
  hints: "{input:up}{input:left}{input:down}{input:right} Walk · {input:interact} Use"
  open-satchel: "{input:satchel} Satchel"
  open-pause: "{input:pause} Pause"
  skip: Skip
  back: Back
  finish: Back to the title
  sure: Leave this game? What you have not saved may be lost.
  controls: Controls
  get-up: Get up
  english: English
  french: Français
  silent: No sound
  soft: Soft
  loud: Loud
places: {courtyard: The courtyard, cellar: The cellar, keep: The keep}
intro:
  storm: The storm came at dusk, with every boat still at sea.
  dark: Then the beacon of Gull Keep went out.
  you: You are Wren, and have been the lamplighter's apprentice since Tuesday.
story:
  arrival: Old Maud is sitting by the well, and does not look pleased.
  ready: You have oil and a flame. Now for the keep!
  lit: The beacon roars. Far below, one by one, the sails turn for home.
quest:
  title: The dark beacon
  text: Light the beacon before the boats reach the rocks.
  tinderbox: Speak to Maud
  key: Find the cellar key
  oil: Fetch oil from the cellar
  bells: Open the lamp room
  light: Light the beacon
  pearls: Find the warden's pearls
items:
  apple: {title: Apple, text: Mends one heart. Geese love them.}
  bread: {title: Bread, text: Mends three hearts.}
  key: {title: Cellar key, text: Somewhat pecked.}
  oil: {title: Lamp oil, text: Enough for one long night.}
  pearl: {title: Pearl, text: From the old warden's necklace.}
  tinderbox: {title: Tinderbox, text: Maud wants it back.}
maud:
  name: Maud
  greeting: Forty years I've climbed those stairs, and tonight I turn my ankle. You must light it, Wren.
  accept: Tell me what to do.
  refuse: Me? In the dark?
  scolding: It's darker in a boat. Come back when you've found your nerve.
  errand: Take my tinderbox. You'll need oil too, and that's locked in the cellar.
  questions: Anything else? Be quick.
  ask-key: Where is the key?
  key: Ask the goose. She'd sell her own eggs for an apple.
  ask-cellar: Is the cellar safe?
  cellar: Perfectly, if you count the spikes and keep off cracked stones. The well will mend the rest.
  ask-keep: What is in the keep?
  keep: Three bells and the late warden. Ring them, and keep clear of him.
  bye: I'm going.
  proud: Every boat home. Keep the tinderbox, lamplighter.
guard:
  name: Sergeant Pike
  orders: Nobody goes up without oil and a flame. The warden's orders, and he's only been dead a year.
  pass: Up you go. Give the warden my regards, from a distance.
plaque:
  name: A worn plaque
  rhyme: First the sun goes down to sleep, then one star begins to peep. Last the moon climbs from the deep.
goose:
  pecks: The goose pecks you, hard. She looks hungry.
  fed: The goose takes your apple and waddles off to the pond.
  content: Honk.
tree:
  shaken: You shake the tree, and catch an apple.
  enough: One apple at a time.
satchel: {gained: "Into your satchel: {event.item|items.*.title} ({event.count})"}
chest: {empty: The chest is empty.}
well: {drink: The cold water mends you.}
door:
  locked: The cellar door is locked.
  unlocked: The key turns. Steps lead down into the dark.
gate: {barred: "“Not without oil and a flame!” calls the sergeant."}
cellar:
  spikes: Spikes!
  darts: The cracked stone sinks, and darts fly from the wall!
  bridge: Chains rattle, and a bridge rises from the water.
ghost: {chill: The late warden's chill goes through your bones.}
bells:
  sun: The sun bell booms.
  star: The star bell chimes in tune.
  moon: The moon bell sings, and the lamp room opens.
  wrong: The bell clanks sourly, and all falls silent.
  shut: Three bell ropes hold the gate shut.
fallen:
  title: All goes dark
  text: Somebody has you by the collar, and is muttering about apprentices.
  woken: You wake by the well, dripping. Maud puts down the bucket.
credits:
  title: The beacon burns
  home: By dawn every boat was home.
  score: "Pearls found: {quests.beacon.objectives.pearls} of 3. Buckets of water: {story.falls}."
  thanks: Made with Kithost. Thank you for playing.
