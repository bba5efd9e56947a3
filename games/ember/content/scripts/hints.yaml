# In Tiled, each zone with the tag `hint` names its text with the property `hint`.
on: {tag: hint}
rules:
  - {when: {enter: self}, then: [{set_state: {run.hint: =self.hint}}]}
  - {when: {leave: self}, if: =run.hint == self.hint, then: [{set_state: {run.hint: ""}}]}
