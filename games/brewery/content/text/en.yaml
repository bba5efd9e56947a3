game:
  title: Riverside Brewery
  tagline: Fill five barges for the autumn fair, and keep the tavern wet.
quest:
  title: The autumn fair
  brew: Brew a first batch
  mugs: Sell 40 mugs at the tavern
  barges: Fill five barges
order:
  comes: A barge has tied up. It wants {order.size} beer.
  sails: The barge is full, and casts off.
  missed: The barge has left short, and the town will remember it.
  paid: The town has paid for {amount} beer.
hud:
  comes: "Barge {number} of 5 comes in {seconds} s, for {order.size} beer"
  leaves: "Barge {number} of 5 leaves in {seconds} s"
  sailed: Every barge has sailed
  build: "{input:build} Build"
  road: "{input:road} Road"
  hire: "{input:hire} Porter"
  books: "{input:books} Quest and books"
  menu: "{input:pause} Menu"
  close: "{input:close} Rest"
  demolish: "{input:demolish} Demolish"
  aRoad: Road
guide:
  place: Click a place, then click the outline or press {input:confirm}.
  road: Click each corner in turn. {input:pause} ends the road.
  cottage: A building has no crew. Build a cottage.
  steps:
    "0": Build a barley field.
    "1": Dig a well.
    "2": Build a malthouse near the two.
    "3": Plant a hop garden.
    "4": Build a brewhouse.
    "5": "Later barges need a second brewhouse. {input:books} shows the quest."
    "6": Goods piling up? Lay roads and hire porters.
status:
  idle: Idle
  working: Working
  waiting: Needs {work.lacks}
  full: Full
  closed: Its crew is resting.
  unstaffed: It has no crew.
books: {resource: "", made: Made, stored: Stored, inTransit: Carried, used: Used, lost: Lost}
control:
  confirm: Place
  build: Build
  road: Road
  hire: Hire a porter
  books: Books
  close: Rest or work
  demolish: Demolish
  menu: Menu
refusal:
  dear: You have too few coins.
  fixed: A building stays where it is built.
  hire: A porter needs {terms.porter} coins and a bed.
menu:
  play: Play
  load: Load
  save: Save
  paused: Paused
  resume: Resume
  again: New game
  close: Close
  crewed: "{row.data.about} Crew: {row.data.crew}."
  volume: Sound
  mute: "Off"
  soft: Soft
  loud: Loud
ending:
  completed: {title: The fair is saved!, text: "Five barges are in, and the whole town drinks your health."}
  failed: {title: The taps run dry, text: "Three barges went home short, and the fair has found another brewer."}
