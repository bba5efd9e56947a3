# A porter takes only a bed that no crew has. It counts at once, since the workforce is counted only once in a tick.
rules:
  - then:
      - if: {var: workers.busy, gte: =workers.beds}
        then: [{notify: refusal.bed}, return]
      - if: {var: coins, lt: =terms.porter}
        then: [{notify: refusal.hire}, return]
      - spawn_agent: {type: porter, home: tavern}
      - add_state: {coins: =-terms.porter, workers.busy: 1}
      - play_sound: coin
