id: berries
version: 1.1.0
summary: Strawberries for the valley, and Juniper, who knows how to grow them.
requires:
  behavior: "^1.0"
  calendar: "^1.0"
  dialogue: "^1.0"
  farming: "^1.0"
  game.engine: "^1.0"
  grid: "^1.0"
  inventory: "^1.0"
  movement: "^1.0"
  presentation: "^1.0"
  routing: "^1.0"
  shop: "^1.0"
  weather: "^1.0"
config:
  type: object
  additionalProperties: false
  properties:
    packets: {title: Seed packets from Juniper, type: integer, minimum: 1, maximum: 9, default: 3}
    wetSpring:
      title: A wetter spring
      description: Rain waters the strawberries for you.
      type: boolean
      default: true
