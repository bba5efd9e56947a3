#include "tables.hpp"

namespace kits::weather {

class Weather final : public Kit<Tables> {
 public:
  void start() override { state().current = config().initial; }

  void restored() override {
    if (shared().has(state().current)) return;
    world.warning(codes::missing_content,
                  world.format("no season has the weather {}", state().current),
                  "it lasts until the next roll");
  }

  void on(const calendar::DayStart& day) {
    if (day.daysPassed > 0) static_cast<void>(roll(day.season));  // A hook may keep the old one.
  }

  kh::Result<> set_weather(const SetWeather& args) {
    if (shared().has(args.weather)) return change_to(args.weather);
    return kh::refuse(refusals::no_such_weather,
                      world.unknown("weather", args.weather, shared().kinds));
  }

  kh::Result<kh::Name> roll_weather() {
    const auto rolled = roll(world.state<calendar::State>().season);
    if (rolled.refused()) return rolled.refusal();
    return state().current;
  }

  [[nodiscard]] kh::Name get_weather() const { return state().current; }
  [[nodiscard]] bool is_weather(const IsWeather& args) const {
    return state().current == args.weather;
  }

 private:
  kh::Result<> roll(kh::Name season) {
    const Table* table = shared().seasons.find(season);
    if (table == nullptr) return {};
    return change_to(world.random().pick(*table, &Table::value_type::value).key);
  }

  kh::Result<> change_to(kh::Name weather) {
    if (weather == state().current) return {};
    BeforeWeatherChange change{.from = state().current, .to = weather};
    if (auto verdict = world.ask(change); verdict.refused()) return verdict;
    if (change.to == change.from) return {};
    state().current = change.to;
    world.emit(WeatherChange{.from = change.from, .to = change.to});
    return {};
  }
};

}  // namespace kits::weather

KITHOST_KIT(kits::weather::Weather)
