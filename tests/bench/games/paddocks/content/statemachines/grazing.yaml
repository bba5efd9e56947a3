on: {tag: livestock}
initial: grazing
states:
  grazing:
    transitions:
      - after: 120
        to: grazing
        # To any tile of its paddock.
        then:
          - {roll: {min: 0, max: 5, stream: grazing}, as: x}
          - {roll: {min: 0, max: 2, stream: grazing}, as: y}
          - walk_to: {tile: ["=self.paddock.x + x", "=self.paddock.y + y"], near: true}
