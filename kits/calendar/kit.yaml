id: calendar
version: 1.0.0
summary: Counts ticks into days, seasons and years.
library: calendar
abi: "1.0"

config:
  keys:
    ticksPerDay: {type: integer, minimum: 1, maximum: 1000000000, default: 600, description: The number of ticks in a day.}
    daysPerSeason: {type: integer, minimum: 1, maximum: 1000000, default: 28, description: The number of days in a season.}
    seasons:
      description: The names of the seasons, in order.
      type: array
      items: {type: string, format: name, minLength: 1, defines: season}
      minItems: 1
      uniqueItems: true
      default: [spring, summer, fall, winter]

names: {season: {strict: true, summary: Add it to `seasons` in the calendar's config.}}
mistakes: [no-such-season]
moddable: [config, sleep, before-sleep]

state:
  year: {type: i32, default: 1, minimum: 1, summary: "The year, counted from 1."}
  season: &season {type: name, mentions: season}
  day: {type: i32, default: 1, minimum: 1, summary: "The day of the season, counted from 1."}
  tickInDay: {type: i32, minimum: 0, summary: How many of today's ticks have run.}
  daysPassed: {type: i64, minimum: 0, summary: The number of days that have ended since the world began.}
  begun: {type: bool, summary: Whether the first day has been announced.}

events:
  time-tick:
    summary: A tick of the day is running. `tickInDay` counts from 0.
    fields: {day: i32, season: *season, tickInDay: i32}
  day-start:
    summary: A day has begun. The first day raises this event too.
    fields: {day: i32, season: *season, year: i32, daysPassed: i64}
  day-end:
    summary: A day has ended. The calendar already shows the next day.
    fields: {day: i32, season: *season, year: i32}
  season-change:
    summary: The season has changed. Raised between the old season's last `day-end` and the new season's first `day-start`.
    fields: {from: *season, to: *season, year: i32}
    narrate: "{from} is over; {to} of year {year} begins"

hooks:
  before-sleep:
    summary: Runs before `sleep` ends the day. Can cancel it.
    fields: {actor: entity, tickInDay: i32}

verbs:
  sleep: {summary: Ends the day at once and begins the next day., player: true, refusals: {cancelled: A hook cancelled the action.}}
  get_date:
    kind: query
    summary: Returns today's date and the tick within the day.
    result: {fields: {year: i32, season: *season, day: i32, tickInDay: i32}}
  is_season:
    kind: condition
    summary: True if the current season is the given one.
    primary: season
    args: {season: *season}
    refusals: {no-such-season: The season is not in the calendar's config.}

services:
  dates:
    summary: Date arithmetic with this game's seasons.
    functions:
      after:
        summary: Returns the date a number of days from today.
        args: {days: u32}
        result: {fields: {year: i32, season: *season, day: i32}}

systems:
  advance: {phase: pre-physics, summary: Advances the time of day by one tick.}

resources:
  state: {query: get_date}

diagnostics:
  missing-content: "Warning: the saved season is not in the config. The first season will follow it."
