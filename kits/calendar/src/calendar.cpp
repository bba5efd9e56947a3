#include <algorithm>
#include <limits>

#include "kit.hpp"

namespace kits::calendar {

class Calendar final : public Kit<> {
 public:
  void start() override { state().season = config().seasons.front(); }

  void restored() override {
    if (has_season(state().season)) return;
    world.warning(codes::missing_content,
                  world.format("it is {}, which is no longer a season", state().season),
                  "the first season follows it");
  }

  void advance() {
    begin();
    State& now = state();
    world.emit(TimeTick{.day = now.day, .season = now.season, .tickInDay = now.tickInDay});
    if (now.tickInDay >= config().ticksPerDay - 1) {
      next_day();
    } else {
      ++now.tickInDay;
    }
  }

  kh::Result<> sleep(const Sleep& /*args*/, const kh::Call& call) {
    BeforeSleep hook{.actor = call.actor, .tickInDay = state().tickInDay};
    if (auto verdict = world.ask(hook); verdict.refused()) return verdict;
    begin();
    next_day();
    return {};
  }

  [[nodiscard]] GetDateResult get_date() const {
    const State& now = state();
    return {.year = now.year, .season = now.season, .day = now.day, .tickInDay = now.tickInDay};
  }

  kh::Result<bool> is_season(const IsSeason& args) const {
    if (has_season(args.season)) return state().season == args.season;
    return kh::refuse(refusals::no_such_season,
                      world.unknown("season", args.season, config().seasons));
  }

  [[nodiscard]] DatesAfterResult dates_after(const DatesAfter& args) const {
    const State& now = state();
    const std::int64_t length = config().daysPerSeason;
    const std::int64_t days = std::min<std::int64_t>(now.day, length) - 1 + args.days;
    if (days < length) return {.year = now.year, .season = now.season, .day = narrow(days + 1)};

    // A season that the config has lost counts as the last of its year.
    const auto& seasons = config().seasons;
    const std::int64_t count = std::ssize(seasons);
    const std::int64_t index =
        std::min<std::int64_t>(std::ranges::find(seasons, now.season) - seasons.begin(),
                               count - 1) +
        days / length;
    return {.year = narrow(now.year + index / count),
            .season = seasons[static_cast<std::size_t>(index % count)],
            .day = narrow(days % length + 1)};
  }

 private:
  static std::int32_t narrow(std::int64_t number) {
    return static_cast<std::int32_t>(
        std::min<std::int64_t>(number, std::numeric_limits<std::int32_t>::max()));
  }

  [[nodiscard]] bool has_season(kh::Name season) const {
    return std::ranges::find(config().seasons, season) != config().seasons.end();
  }

  // Not in `start`, so that whoever begins to watch a new world still sees its first day.
  void begin() {
    if (!std::exchange(state().begun, true)) announce_day();
  }

  void next_day() {
    State& now = state();
    const DatesAfterResult next = dates_after({.days = 1});
    world.emit(DayEnd{.day = now.day, .season = now.season, .year = now.year});
    if (next.day == 1)
      world.emit(SeasonChange{.from = now.season, .to = next.season, .year = next.year});
    now.year = next.year;
    now.season = next.season;
    now.day = next.day;
    now.tickInDay = 0;
    if (now.daysPassed < std::numeric_limits<std::int64_t>::max()) ++now.daysPassed;
    announce_day();
  }

  void announce_day() const {
    const State& now = state();
    world.emit(DayStart{
        .day = now.day, .season = now.season, .year = now.year, .daysPassed = now.daysPassed});
  }
};

}  // namespace kits::calendar

KITHOST_KIT(kits::calendar::Calendar)
