# A thicket in the farm's south-west corner, in the characters of that map's own legend.
- target: map/farm
  overlay:
    at: [1, 13]
    piece:
      rows:
        - "B* "
        - " BB"
