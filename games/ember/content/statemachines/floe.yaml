# A lift. In Tiled, each floe has its own `speedX` and `speedY`.
on: {archetype: floe}
initial: home
states:
  home:
    onEnter: [{set_velocity: {x: 0, y: 0}}]
    transitions: [{after: 60, to: out}]
  out:
    onEnter: [{set_velocity: {x: =self.speedX, y: =self.speedY}}]
    transitions: [{after: 180, to: away}]
  away:
    onEnter: [{set_velocity: {x: 0, y: 0}}]
    transitions: [{after: 60, to: back}]
  back:
    onEnter: [{set_velocity: {x: =-self.speedX, y: =-self.speedY}}]
    transitions: [{after: 180, to: home}]
