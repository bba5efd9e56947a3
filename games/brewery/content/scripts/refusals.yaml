# Says why a key or a click built or demolished nothing.
rules:
  - when: {event: action-refused, match: {verb: [place_building, build_road, remove_building]}}
    then: [{notify: "{event.code|refusal.site.*}"}]
