id: weather
version: 1.0.0
summary: Rolls each day's weather from a table.
library: weather
abi: "1.0"
requires: {calendar: "^1.0"}

config:
  keys:
    initial: {type: string, format: name, minLength: 1, defines: weather-type, default: sunny, description: The first day's.}

content:
  weather:
    summary: For each season, each weather's weight.
    file: weather
    schema:
      required: [seasons]
      keys:
        seasons: {type: object, additionalProperties: {type: object, propertyNames: {defines: weather-type}, additionalProperties: {type: number}}}
names: {weather-type: {strict: true, summary: Give it a weight in content/weather.yaml.}}
mistakes: [no-such-weather]
moddable: [config, weather, set_weather, roll_weather, before-weather-change]

state:
  current: {type: name, mentions: weather-type, path: world.weather}

listens: [day-start]
events:
  weather-change:
    summary: The weather is now another.
    fields: {from: &type {type: name, mentions: weather-type}, to: *type}
    narrate: "{calendar.season} {calendar.day}: {from} turns to {to}"
hooks:
  before-weather-change:
    summary: Can choose another weather, or keep this one.
    fields: {from: *type, to: {<<: *type, mutable: true}}

verbs:
  set_weather:
    summary: Sets today's weather.
    primary: weather
    args: {weather: *type}
    refusals: {no-such-weather: No season has it., cancelled: A hook said no.}
  roll_weather: {summary: Rolls this season's table again and gives the weather., result: name, refusals: {cancelled: A hook said no.}}
  get_weather: {kind: query, summary: Today's weather., result: name}
  is_weather: {kind: condition, summary: Whether this is today's., primary: weather, args: {weather: *type}}

resources:
  state: {query: get_weather}

diagnostics:
  negative-weight: A weight below 0.
  empty-table: A season whose weights are all 0.
  missing-table: A season with no table, or a game without the file.
  out-of-range: Weights too large to add up.
  unused-table: "A warning: a table for a season that the calendar lacks."
  unknown-weather: "A warning: an `initial` that looks like a slip for a weather in the tables."
  missing-content: "A warning: the saved weather is in no table. It lasts until the next roll."
