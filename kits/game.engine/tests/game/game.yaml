id: engine-sample
summary: Has a little of everything that the engine reads, and kits that call its services.
kits:
  game.engine:
    config:
      tick: {hz: 20}
      sceneFlow: {start: hall, order: [title, hall, cellar], menu: title, loading: loading, end: credits}
      assets: {wood: hall}
  behavior: {}
  dialogue: {}
  inventory: {}
  meddler: {}
  stagehand:
    config:
      formula: =story.steps * 2 + 1
      query: get_quests
      line: "{story.steps|time}"
      scene: cellar
      dressing:
        instances: [{id: dummy, archetype: dummy, at: [3, 3]}]
        zones: {wings: {at: [0, 0], size: [2, 2]}}
plugins: [snare]
