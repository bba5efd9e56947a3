#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "times.hpp"

namespace kits::behavior {

/// Reads what stands under `at`, `onSchedule` and `onTime`, and reports its faults.
class TimeReader {
 public:
  TimeReader(const kh::Game& game, const std::optional<calendar::Config>& calendar)
      : game_(game), calendar_(calendar) {
    const kh::Node day_start = game.config<Config>().source["dayStart"];
    if (day_start.is_text()) day_start_ = read_clock(day_start).value_or(0);
  }

  /// One time or a list of them. Those that can never come are left out.
  [[nodiscard]] std::vector<Time> read(const kh::Node& source) const {
    if (!calendar_) {
      game_.error(source, codes::needs_calendar, "a time of day needs the calendar kit",
                  "add `calendar: {}` to the kits in game.yaml, or count ticks with `after`");
      return {};
    }
    const std::vector<kh::Node> items = source.items();
    if (items.empty()) report_shape(source);
    std::vector<Time> times;
    for (const kh::Node& item : items) {
      Time time;
      read_into(time, item);
      if (time.tick() < calendar_->ticksPerDay) times.push_back(std::move(time));
    }
    return times;
  }

 private:
  void read_into(Time& time, const kh::Node& source) const {
    if (source.is_integer()) {
      read_tick(time, source);
    } else if (source.is_text()) {
      const std::int64_t minute = read_clock(source).value_or(day_start_);
      time.position =
          (minute - day_start_ + minutes_in_day) % minutes_in_day * calendar_->ticksPerDay;
    } else if (source.is_map() && source.size() > 0) {
      read_members(time, source);
    } else {
      report_shape(source);
    }
  }

  void read_members(Time& time, const kh::Node& source) const {
    bool has_time = false;
    for (const auto& [key, value] : source.members()) {
      const std::string_view name = key.as_text();
      if (name == "days" || name == "day") {
        read_days(time, value);
      } else if (name == "seasons" || name == "season") {
        read_seasons(time, value);
      } else if (name != "tickInDay" && name != "time" && name != "at") {
        const std::vector known{game_.name("tickInDay"), game_.name("time"), game_.name("days"),
                                game_.name("seasons")};
        game_.error(key, codes::unknown_key, kh::format("a time has no key {:?}", name),
                    game_.suggest(key.as_name(), known));
      } else if (std::exchange(has_time, true)) {
        game_.error(key, codes::bad_time, "this gives the time of day twice",
                    "keep one, or list several times, as in `at: [10, 20]`");
      } else if (name == "tickInDay") {
        read_tick(time, value);
      } else {
        read_into(time, value);
      }
    }
  }

  // Whatever a shorter calendar rules out is only a warning, since tests shorten it by config.
  void read_tick(Time& time, const kh::Node& source) const {
    const std::int64_t length = calendar_->ticksPerDay;
    if (!source.is_integer() || source.as_integer() < 0) {
      game_.error(source, codes::bad_time, "a tick of the day is a whole number, from 0",
                  "for a time on the clock, write `time: \"08:30\"`");
      return;
    }
    if (source.as_integer() >= length) {
      game_.warning(source, codes::never_comes, kh::format("a day's last tick is {}", length - 1),
                    "a time on the clock, such as \"08:30\", suits a day of any length");
    }
    time.position = std::min(source.as_integer(), length) * minutes_in_day;
  }

  void read_days(Time& time, const kh::Node& source) const {
    if (source.items().empty()) report_empty(source);
    for (const kh::Node& day : source.items()) {
      if (!day.is_integer() || day.as_integer() < 1) {
        game_.error(day, codes::bad_time, "a day of the season is a whole number, from 1");
      } else if (day.as_integer() > calendar_->daysPerSeason) {
        game_.warning(day, codes::never_comes,
                      kh::format("a season's last day is {}", calendar_->daysPerSeason));
      }
      time.days.push_back(day.as_integer());
    }
  }

  void read_seasons(Time& time, const kh::Node& source) const {
    if (source.items().empty()) report_empty(source);
    const std::vector<kh::Name>& known = calendar_->seasons;
    for (const kh::Node& season : source.items()) {
      const kh::Name name = season.as_name();
      if (!name) {
        game_.error(season, codes::bad_time, "a season is given by its name");
      } else if (std::ranges::find(known, name) == known.end()) {
        game_.warning(season, codes::never_comes,
                      game_.format("the calendar has no season {}", name),
                      game_.suggest(name, known));
      }
      time.seasons.push_back(name);
    }
  }

  /// Minutes after midnight.
  [[nodiscard]] std::optional<std::int64_t> read_clock(const kh::Node& source) const {
    const std::string_view text = source.as_text();
    const std::size_t colon = text.find(':');
    if (colon <= 2 && text.size() == colon + 3) {
      const auto hour = digits(text.substr(0, colon));
      const auto minute = digits(text.substr(colon + 1));
      if (hour && minute && *minute < 60 && *hour * 60 + *minute <= minutes_in_day) {
        return (*hour * 60 + *minute) % minutes_in_day;
      }
    }
    game_.error(source, codes::bad_time, kh::format("{:?} is not a time on the clock", text),
                "write HH:MM, from \"00:00\" to \"24:00\"");
    return std::nullopt;
  }

  static std::optional<std::int64_t> digits(std::string_view text) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
  }

  void report_shape(const kh::Node& source) const {
    game_.error(
        source, codes::bad_time, "this is not a time",
        "write \"08:30\", {tickInDay: 50} or {time: \"08:30\", days: [1, 8], seasons: fall}");
  }

  void report_empty(const kh::Node& source) const {
    game_.error(source, codes::bad_time, "this lists nothing",
                "leave the key out to mean all of them");
  }

  const kh::Game& game_;
  const std::optional<calendar::Config>& calendar_;
  std::int64_t day_start_ = 0;
};

}  // namespace kits::behavior
