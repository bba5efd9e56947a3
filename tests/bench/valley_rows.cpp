#include <fmt/core.h>

#include <cstring>

#include "plain_farm.hpp"
#include "plain_village.hpp"
#include "row.hpp"

namespace bench {
namespace {

using namespace valley;

/// Each timed day runs from this tick to the next day's, so the check finds villagers mid-walk.
constexpr int first_tick = 80;

/// How many there are at each stage, as "potato sprout 2" for that crop at that age.
using Census = std::map<std::string, int>;

void count(Census& census, std::string_view plan, std::string_view stage, double age) {
  ++census[fmt::format("{} {} {}", plan, stage, age)];
}

Value to_value(const Census& census) {
  Value counts = Value::map();
  for (const auto& [group, number] : census) counts.set(group, number);
  return counts;
}

Census census_of(const kithost::Session& world) {
  const kithost::Columns growing = select_columns(world.world(), "growing");
  const auto column = [&](std::string_view name) -> const kithost::Columns::Column& {
    return *std::ranges::find(growing.columns, name, &kithost::Columns::Column::name);
  };
  Census census;
  for (std::size_t row = 0; row < growing.entities.size(); ++row) {
    double age = 0;
    std::memcpy(&age, column("age").cells.data() + row * sizeof age, sizeof age);
    const std::string_view plan = column("plan").values.items()[row].as_text();
    count(census, plan.substr(plan.find('/') + 1), column("stage").values.items()[row].as_text(),
          age);
  }
  return census;
}

Census census_of(const PlainFarm& farm) {
  constexpr std::array stages{"seed", "sprout", "leafy", "ripe"};
  Census census;
  for (const auto& plot : farm.plots) count(census, crops[plot.crop], stages[plot.stage], plot.age);
  for (const auto& animal : farm.animals) {
    const char* species = animal.is_hen ? "hen" : "cow";
    const char* young = animal.is_hen ? "chick" : "calf";
    count(census, species, animal.is_adult ? species : young, animal.age);
  }
  return census;
}

Value result_of(kithost::Session& world) {
  Value people = Value::list();
  for (int i = 0; i < villagers; ++i) {
    const auto get = [&](const char* field) { return world.get(name_of(i) + field); };
    people.push_back(Value::list({get(".transform.x"), get(".transform.y"), get(".arrivals")}));
  }
  std::int64_t steps = 0;
  for (const kithost::CallbackCount& each : world.stepper().callback_counts()) {
    if (each.name == "move_to") steps += static_cast<std::int64_t>(each.calls - each.refusals);
  }
  const auto held = [&](const char* item) { return world.call("count_item", item).value; };
  return Value::map({{"growing", to_value(census_of(world))},
                     {"hay", held("hay")},
                     {"eggs", held("egg").as_integer() + held("large_egg").as_integer()},
                     {"large eggs", held("large_egg")},
                     {"milk", held("milk")},
                     {"villagers", people},
                     {"steps", steps}});
}

struct PlainValley {
  explicit PlainValley(kithost::Session& source)
      : village(size_of(source.call("get_map", "village").value), [&](int x, int y) {
          const Value tile = Value::map({{"scene", "village"}, {"tile", Value::list({x, y})}});
          return source.call("is_walkable", tile).value.as_bool();
        }) {}

  static Tile size_of(const Value& map) {
    return {static_cast<int>(map["width"].as_integer()),
            static_cast<int>(map["height"].as_integer())};
  }

  void step(int ticks) {
    for (; ticks > 0; --ticks) {
      village.tick(tick_in_day, farm.weather == PlainFarm::sunny);
      tick_in_day = (tick_in_day + 1) % ticks_per_day;
      if (tick_in_day == 0) farm.next_day();
    }
  }

  [[nodiscard]] Value result() const {
    Value people = Value::list();
    for (const PlainVillage::Villager& villager : village.all()) {
      const Tile tile = village.tile_of(villager.at);
      people.push_back(Value::list({tile.x, tile.y, villager.arrivals}));
    }
    return Value::map({{"growing", to_value(census_of(farm))},
                       {"hay", farm.hay_left},
                       {"eggs", farm.eggs + farm.large_eggs},
                       {"large eggs", farm.large_eggs},
                       {"milk", farm.milk},
                       {"villagers", people},
                       {"steps", village.steps()}});
  }

  PlainFarm farm;
  PlainVillage village;
  int tick_in_day = 0;
};

Trial valley_tick(const Row& row) {
  const auto ours = std::make_shared<kithost::Session>(open_game(KITHOST_BENCH_GAMES "/valley"));
  populate(*ours);
  const auto peer = std::make_shared<PlainValley>(*ours);
  ours->step(first_tick);
  peer->step(first_tick);
  // A hen begins two days from laying age, and a cow one day from giving milk every other day.
  const std::int64_t days = row.all_passes();
  return {{.work = [=] { ours->step(ticks_per_day); }, .result = [=] { return result_of(*ours); }},
          {.work = [=] { peer->step(ticks_per_day); }, .result = [=] { return peer->result(); }},
          Value::map({{"hay", hay - (days + 1) * (hens + cows)},
                      {"eggs", (days - 2) * hens},
                      {"milk", (days - 1) / 2 * cows}})};
}

}  // namespace

std::vector<Row> valley_rows() {
  return {{.name = "valley-tick",
           .ceiling = 3,
           .items = ticks_per_day,
           .passes = 6,
           .make = valley_tick}};
}

}  // namespace bench
