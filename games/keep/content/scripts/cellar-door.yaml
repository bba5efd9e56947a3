on: cellar-door
rules:
  # This comes first, so that the click that unlocks the door does not also go through it.
  - when: {interact: self}
    if: [{var: self.open}]
    then: [{load_scene: cellar}]
  - when: {interact: self}
    once: true
    if: [{has_item: key}]
    then:
      - take_item: key
      - set_state: {open: true}
      - set_solid: false
      - play_clip: open
      - play_sound: clank
      - notify: door.unlocked
    else: [{notify: door.locked}]
