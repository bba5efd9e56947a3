# One more thing to ask Juniper, in a game that has fishing too.
- target: dialogue/juniper
  with: fishing
  patch:
    - {op: add, path: /nodes/topics/choices/0, value: {id: fish, text: juniper.fish, next: catfish}}
    - op: add
      path: /nodes/catfish
      value: {text: juniper.catfish, next: topics}
