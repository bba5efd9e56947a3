id: calendar
version: 1.0.0
summary: Counts ticks into days, seasons and years.
library: calendar
abi: "1.0"

config:
  keys:
    ticksPerDay: {type: integer, minimum: 1, maximum: 1000000000, default: 600}
    daysPerSeason: {type: integer, minimum: 1, maximum: 1000000, default: 28}
    seasons:
      type: array
      items: {type: string, format: name, minLength: 1, defines: season}
      minItems: 1
      uniqueItems: true
      default: [spring, summer, fall, winter]

names: {season: {strict: true, summary: Add it to `seasons` in the calendar's config.}}
mistakes: [no-such-season]
moddable: [config, sleep, before-sleep]

state:
  year: {type: i32, default: 1, minimum: 1}
  season: &season {type: name, mentions: season}
  day: {type: i32, default: 1, minimum: 1, summary: Of the season.}
  tickInDay: {type: i32, minimum: 0, summary: How many of today's ticks have run.}
  daysPassed: {type: i64, minimum: 0}
  begun: {type: bool, summary: Whether the first day has been announced.}

events:
  time-tick:
    summary: A tick of the day runs. Its tickInDay counts from 0.
    fields: {day: i32, season: *season, tickInDay: i32}
  day-start:
    summary: A day begins, the first one too.
    fields: {day: i32, season: *season, year: i32, daysPassed: i64}
  day-end:
    summary: A day has ended. The calendar already shows the next.
    fields: {day: i32, season: *season, year: i32}
  season-change:
    summary: Comes between the old season's last day-end and the new one's first day-start.
    fields: {from: *season, to: *season, year: i32}
    narrate: "{from} is over; {to} of year {year} begins"

hooks:
  before-sleep:
    summary: Can keep someone from sleeping.
    fields: {actor: entity, tickInDay: i32}

verbs:
  sleep: {summary: Ends the day now and begins the next morning., player: true, refusals: {cancelled: A hook said no.}}
  get_date:
    kind: query
    summary: Today's date and time.
    result: {fields: {year: i32, season: *season, day: i32, tickInDay: i32}}
  is_season:
    kind: condition
    summary: Whether it is this season.
    primary: season
    args: {season: *season}
    refusals: {no-such-season: The config has no such season.}

services:
  dates:
    summary: Date arithmetic under this game's config.
    functions:
      after:
        summary: The date some days from today.
        args: {days: u32}
        result: {fields: {year: i32, season: *season, day: i32}}

systems:
  advance: {phase: pre-physics, summary: Moves time on by one tick of the day.}

resources:
  state: {query: get_date}

diagnostics:
  missing-content: "A warning: the saved season is no longer one. The first season follows it."
