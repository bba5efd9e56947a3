id: weather
version: 1.0.0
summary: Picks each day's weather at random from a table for the season.
library: weather
abi: "1.0"
requires: {calendar: "^1.0"}

config:
  keys:
    initial: {type: string, format: name, minLength: 1, defines: weather-type, default: sunny, description: The weather on the first day.}

content:
  weather:
    summary: The weight of each weather type in each season.
    file: weather
    schema:
      required: [seasons]
      keys:
        seasons: {type: object, additionalProperties: {type: object, propertyNames: {defines: weather-type}, additionalProperties: {type: number}}}
names: {weather-type: {strict: true, summary: Give it a weight in content/weather.yaml.}}
mistakes: [no-such-weather]
moddable: [config, weather, set_weather, roll_weather, before-weather-change]

state:
  current: {type: name, mentions: weather-type, path: world.weather, summary: Today's weather.}

listens: [day-start]
events:
  weather-change:
    summary: The weather has changed.
    fields: {from: &type {type: name, mentions: weather-type}, to: *type}
    narrate: "{calendar.season} {calendar.day}: {from} turns to {to}"
hooks:
  before-weather-change:
    summary: Runs before the weather changes. Can change `to`, or cancel the change.
    fields: {from: *type, to: {<<: *type, mutable: true}}

verbs:
  set_weather:
    summary: Sets today's weather.
    primary: weather
    args: {weather: *type}
    refusals: {no-such-weather: "The weather is in no season's table, and is not the `initial` weather.", cancelled: A hook cancelled the change.}
  roll_weather: {summary: "Picks today's weather again from this season's table, and returns the weather.", result: name, refusals: {cancelled: A hook cancelled the change.}}
  get_weather: {kind: query, summary: Returns today's weather., result: name}
  is_weather: {kind: condition, summary: True if today's weather is the given type., primary: weather, args: {weather: *type}}

resources:
  state: {query: get_weather}

diagnostics:
  negative-weight: A weight is below 0.
  empty-table: All of a season's weights are 0.
  missing-table: A season has no table, or the game has no content/weather.yaml.
  out-of-range: A season's weights are too large to add up.
  unused-table: "Warning: a table is for a season that the calendar does not have."
  unknown-weather: "Warning: `initial` looks like a misspelling of a weather type in the tables."
  missing-content: "Warning: the saved weather is in no table. It lasts until the next roll."
