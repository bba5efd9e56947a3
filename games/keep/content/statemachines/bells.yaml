# Sun, star, moon. The sun always begins the tune afresh.
on: lamp-gate
initial: silent
transitions:
  - {from: [silent, sun, star], when: {interact: sun-bell}, to: sun, then: [{notify: bells.sun}]}
  - {from: sun, when: {interact: star-bell}, to: star, then: [{notify: bells.star}]}
  - {from: star, when: {interact: moon-bell}, to: open, then: [{notify: bells.moon}]}
  - {from: [silent, sun, star], when: {interact: {archetype: bell}}, to: silent, then: [{play_sound: clank}, {notify: bells.wrong}]}
  - {from: [silent, sun, star], when: {interact: self}, then: [{notify: bells.shut}]}
states:
  silent: {}
  sun: {}
  star: {}
  open:
    # Once it is no longer usable, a click on it walks there.
    onEnter: [{set_solid: false}, {set_component: {component: usable, enabled: false}}, {play_clip: open}, {play_sound: chains}]
