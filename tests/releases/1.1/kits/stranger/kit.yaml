id: stranger
version: 1.0.0
summary: Takes the bundled kits' place in two contracts, and imports a format of its own.
library: stranger
abi: "1.1"
provides: {editor.scenes: 1, view.tiles: 1}

config:
  type: object
  properties:
    sceneFlow:
      type: object
      properties: {start: {type: string, refersTo: scene}}
content:
  scene: {folder: scenes, schema: {type: object}}
  chart:
    folder: charts
    extensions: [txt]
    importer: stranger_importer
    schema:
      type: object
      additionalProperties: false
      properties:
        lines: {type: array, items: {type: string, maxLength: 8}}
moddable: [chart]

verbs:
  get_chart:
    kind: query
    summary: The size of the chart that has the scene's id.
    args: {scene: name}
    result: {fields: {width: i32, height: i32}}
shows:
  tiles: {query: get_chart, each: scene, on: []}
