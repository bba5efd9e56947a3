game:
  title: Riverside Brewery
  tagline: Fill five barges for the autumn fair, and keep the tavern wet.
quest:
  title: The autumn fair
  brew: Brew a first batch
  mugs: Sell 40 mugs at the tavern
  barges: Fill five barges
  progress: "{row.text}: {row.progress}/{row.count}"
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
  road: Click each corner in turn. Choose Road again to end it.
  steps:
    field: Build a barley field near the tavern.
    well: Build a well near the tavern.
    malthouse: Build a malthouse near the barley field.
    garden: Build a hop garden near the malthouse.
    brewhouse: Build a brewhouse near the malthouse.
    crew: A building has no crew. Build a cottage.
    bed: Another porter needs a bed. Build a cottage.
    porter: Goods must move faster. Hire a porter.
    secondField: Later barges want more. Build a second barley field near the malthouse.
    secondMalthouse: Build a second malthouse near the barley field.
    secondWell: Build a second well near the brewhouse.
    secondGarden: Build a second hop garden near the brewhouse.
    secondBrewhouse: Build a second brewhouse near the malthouse.
    done: The works are complete. Wait for the barges. Roads make porters faster.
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
  hire: A porter costs {terms.porter} coins.
  bed: There is no free bed for a porter. Build a cottage first.
  site:
    cancelled: You have too few coins.
    overlap: Another building or a road is in the way.
    occupied: Something is in the way.
    bad-terrain: You can build only on open grass.
    out-of-bounds: It does not fit there.
    not-yours: You can demolish only what you have built.
    no-building: There is nothing there to demolish.
menu:
  play: Play
  load: Load
  save: Save
  paused: Paused
  resume: Resume
  again: New game
  sure: Begin again? What you have not saved may be lost.
  options: Options
  close: Close
  crewed: "{row.data.about} Crew: {row.data.crew}."
  short: "You need {short, plural, one {# more coin} other {# more coins}}."
  volume: Sound
  mute: "Off"
  soft: Soft
  loud: Loud
ending:
  completed: {title: The fair is saved!, text: "Five barges are in, and the whole town drinks your health."}
  failed: {title: The taps run dry, text: "Three barges went home short, and the fair has found another brewer."}
