tired: You are getting tired. Eat something, or go to bed.
stamina: {spent: You are too tired for that.}
skill:
  farming: You have a green thumb now. Some harvests will give one more.
  herding: The animals trust you now. Some days they will give one more.
harvested: "+{event.count} {event.item|item.*.title}"
animal:
  noHay: You have no hay. Mira sells it.
  fed: She has had her hay today.
  produce: "+{event.count} {event.item|item.*.title} from the paddock. You have {owned} in your bag."
place:
  farm: Your farm
  village: Willowford
  well: The water is cold, and a long way down.
shop:
  store: Mira's stall
  bin: Shipping bin
  purse: "You have {store.money} coins."
  wanted: Crops, eggs and milk in your bag can be sold here.
  buy: "Buy {row.title}"
  sell: "Sell {row.title}"
  sellAll: Sell all
  offer: "{row.price} each · you have {row.owned}"
  soldOut: Sold out until tomorrow
  shut: The stall is shut. Mira is there from seven in the morning till nine at night.
building:
  tooDear: You cannot afford to build that.
  inUse: Your animals live there. You can move it, but not take it down.
  sprinkler: {title: Sprinkler, about: Waters the eight plots round it each morning.}
  coop: {title: Coop, about: "Houses three hens, which Tomas sells."}
  barn: {title: Barn, about: "Houses two cows, which Tomas sells."}
signpost:
  name: A note from your aunt
  field: Till the grass, sow it, and water it daily. Henrietta lays if she has her hay. Sleep when you are tired.
  village: The bin takes your produce, but Mira pays better. Follow the road east, and ask Edda about the feast.

feast:
  title: The harvest feast
  about: Willowford has held no feast since the farm fell empty. Edda needs a dish from each growing season.
  soup: Bring Edda 5 parsnips for the soup.
  tart: Bring Edda 6 tomatoes and 6 eggs for the tart.
  pie: Bring Edda 3 pumpkins and 2 pails of milk for the pie.
  attend: Join the feast on the green, over the bridge.
  done: The whole village eats, and drinks your health. You are given 2,500 coins and the golden watering can.

say:
  trade: Show me what you have.
  advice: What should I plant?
  animals: Have you any animals for sale?
  feast: About the harvest feast...
  accept: I will grow what you need.
  deliver: I have it all here.
  buyHen: "A chick, please. ({prices.hen})"
  buyCow: "A calf, please. ({prices.cow})"
  back: Another time.
  bye: Goodbye.
  give:
    corn: Have some corn.
    egg: Have an egg.
    melon: Have a melon.
    parsnip: Have a parsnip.
    potato: Have a potato.
    pumpkin: Have a pumpkin.

mira:
  name: Mira
  hello: Hello, farmer! If it comes in a packet, I sell it.
  wet: Free water for you, and no customers for me.
  fond: There you are! I keep the best packets back for you, you know.
  topics: What can I do for you?
  delighted: A whole melon! I shall shut the stall and eat it with a spoon.
  pleased: Still warm. That is my supper settled.
  favour: Mira counts you a friend, and takes a tenth off her prices.
  advice:
    spring: Parsnips are quick and potatoes pay. Whatever stands when its season ends will wither.
    summer: Tomatoes crop again and again, and corn goes on into the fall. But I dream of melons.
    fall: Pumpkins, twice over if you sow on the first. Cut your clover for the winter, too.
    winter: Only kale stands the frost, and snow does not water it.
tomas:
  name: Tomas
  hello: Morning. Or whatever it is.
  wet: Good weather for ducks. I don't keep ducks.
  fond: You're all right, you are. The hens say so.
  topics: Something you wanted?
  delighted: Corn! Now that is a proper present.
  pleased: A potato. Can't argue with a potato.
  favour: Tomas counts you a friend, and sends over 30 bundles of hay.
  animals: "Chicks are {prices.hen} and calves {prices.cow}. Build first, mind: three hens to a coop, two cows to a barn."
  sold: It'll be in your paddock before you are. Hay every day.
edda:
  name: Edda
  hello: So the old farm has smoke in its chimney again. I am Edda, the mayor.
  wet: The council does not sit in the rain. I am the council.
  fond: My dear, you have quite woken this village up.
  topics: What brings you?
  delighted: What a pumpkin! It shall sit on the council.
  pleased: Your aunt grew them just like this.
  favour: Edda counts you a friend, and bakes you five loaves.
  offer: We held a feast each fall, while there was a farm to feed it. Would you grow one for us? The village will pay.
  soup: First the soup. That takes five parsnips, which grow in spring.
  tart: "Next, the summer tart: six tomatoes and six eggs."
  pie: "Last, the great pie: three pumpkins and two pails of milk. You will need a cow."
  invitation: The tables are laid on the green, over the bridge. Go on, you are the guest of honour.
  memories: They are still talking about that pie.

item:
  parsnip_seed: {title: Parsnip seeds, about: Spring. Ripe in 4 days.}
  potato_seed: {title: Seed potatoes, about: "Spring. Ripe in 6 days, with up to three to a plant."}
  tomato_seed: {title: Tomato seeds, about: "Summer. Ripe in 8 days, and again every 3."}
  melon_seed: {title: Melon seeds, about: Summer. Ripe in 12 days.}
  corn_seed: {title: Seed corn, about: "Summer and fall. Ripe in 10 days, and again every 4."}
  pumpkin_seed: {title: Pumpkin seeds, about: Fall. Ripe in 13 days.}
  kale_seed: {title: Kale seeds, about: Fall and winter. Ripe in 6 days.}
  clover_seed: {title: Clover seeds, about: "Spring to fall. Gives hay in 6 days, and needs no water."}
  parsnip: {title: Parsnip, about: Sweet and earthy. Gives 8 stamina.}
  potato: {title: Potato, about: Tomas thinks well of them.}
  tomato: {title: Tomato, about: Warm from the vine. Gives 6 stamina.}
  melon: {title: Melon, about: Worth the wait. Gives 40 stamina.}
  corn: {title: Corn, about: A proper present.}
  pumpkin: {title: Pumpkin, about: It takes both arms.}
  kale: {title: Kale, about: Better after a frost. Gives 12 stamina.}
  hay: {title: Hay, about: A day's feed for one animal.}
  egg: {title: Egg, about: Brown and speckled.}
  large_egg: {title: Large egg, about: The hen looked surprised too.}
  milk: {title: Milk, about: A full pail. Gives 30 stamina.}
  bread: {title: Bread, about: Baked this morning. Gives 40 stamina.}
  golden_can: {title: Golden watering can, about: "While you carry it, watering takes no stamina."}

season: {spring: Spring, summer: Summer, fall: Fall, winter: Winter}
weather: {sunny: Sunny, rain: Rain, storm: Storm, wind: Windy, fog: Fog, snow: Snow}
control: {use: Use, bag: Bag, journal: Journal, build: Build, menu: Menu}
hud:
  date: "{calendar.season|season.*} {calendar.day} · {minutes|time}"
  stamina: Stamina
  bag: "{input:bag} Bag"
  journal: "{input:journal} Journal"
  build: "{input:build} Build"
  menu: "{input:pause} Menu"
guide:
  till: "Walk with {input:up}{input:left}{input:down}{input:right} or {input:point}.\nFace the grass, and till it with {input:interact}."
  sow: "Sow the soil: {input:interact} again, or click it."
  sowLate: "Parsnips grow only in spring. Buy seed from Mira, along the road east.\nChoose it in your bag, and sow the soil."
  water: "Water the seed: {input:interact} once more."
  feed: "Sow the rest, then take Henrietta her hay.\nShe is in the paddock, to the east."
  sleep: Go indoors and use the bed, to end the day.
  harvest: "Water your crops, sleep, and pick what sparkles.\nMira sells more seed, along the road east."
  sell: Sell at the bin by your house, or at Mira's stall.
  edda: Ask Edda, in the village, about the harvest feast.
  done: The feast is held, and the valley is home.
  site: "Move the outline, or click where it should go.\nThen click it, or press {input:interact}, to build."
hint:
  parsnips: "Grow parsnips in spring, from Mira's seed. You have {parsnips}."
  tomatoes: "Grow tomatoes in summer, from Mira's seed. You have {tomatoes}."
  pumpkins: "Grow pumpkins in fall, from Mira's seed. You have {pumpkins}."
  eggs: "Give Henrietta hay each day, for eggs. You have {eggs}."
  barn: "For milk, sell crops to save {prices.barn} coins, and build a barn."
  calf: "For milk, sell crops to save {prices.cow} coins, and buy a calf from Tomas."
  milk: "Give your cow hay each day, for milk. You have {milk}."
  coins: Short of coins? Fish from the jetty, and sell at the bin.
  deliver: You have it all. Edda is in the village.
refusal:
  season: That seed will not grow in this season. Choose another in your bag.
  site: It needs clear grass, with no crop and nobody in the way.
  way: That would shut off part of the farm. Leave a way through.
menu:
  continue: Continue
  leave: Leave
  close: Close
  bagHelp: Choose a seed to sow, or something to eat.
  bagEmpty: Your bag is empty.
  slot: "{row.title} × {row.count}"
  skills: Skills
  farming: Farming
  herding: Herding
  farmOnly: You can build only on your farm.
  cost: "{row.data.cost} coins"
  buildHelp: To move a building or take it down, walk up and use it.
  move: Move
  remove: Take down
  refund: "You get {refund} coins back"
  cancel: Cancel
  paused: Paused
  resume: Resume
  save: Save
  saveAs: Save to a slot
  saveSlot: "Slot {row.number}"
  saveAbout: "{save.label} · {save.time}"
  saveEmpty: Empty
  saveHelp: What a slot held stays under Load, among the earlier saves.
  saveLabel: "{calendar.season|season.*} {calendar.day}, year {calendar.year}"
  load: Load
  options: Options
  controls: "{input:up}{input:left}{input:down}{input:right} walk · {input:interact} use what you face"
