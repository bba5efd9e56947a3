# A blow throws its victim away from its source. The body's own acceleration then brings it to rest.
on: [player, {tag: enemy}]
rules:
  - when: {event: damaged, match: {target: self}}
    if: =event.source
    then:
      - let: {from: =event.source.transform}
      - let: {away: "=atan2(self.transform.y - from.y, self.transform.x - from.x)"}
      - set_velocity: {x: =11 * cos(away), y: =11 * sin(away)}
