strawberry:
  title: Strawberry
  about: Few get as far as the stall. Gives 10 stamina.
  seeds: Strawberry seeds
  aboutSeeds: Spring. Ripe in 7 days, and again every 3.
juniper:
  wet: Lovely! They say that I bring the rain with me.
  hello: I am Juniper. I go wherever strawberries will grow.
  topics: What is on your mind?
  seeds: Could I grow them?
  give: Have a strawberry.
  bye: Goodbye.
  advice: "Take {config.berries.packets, plural, one {this packet} other {these # packets}}. Sow early in spring, as they fruit until summer. Mira has more."
  delighted: Sweeter than mine. I shall try to forgive you.
  fish: Is anything biting?
  catfish: Wait for rain. The berries water themselves, and the catfish come up.
