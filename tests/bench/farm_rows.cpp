#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "row.hpp"

namespace bench {
namespace {

constexpr int ticks_per_day = 600;
constexpr int plots_per_line = 500;

World sown_farm(const kithost::GamePtr& game, int plots) {
  const auto world = std::make_shared<kithost::Session>(game);
  Value area = Value::map({{"tile", Value::list({0, 0})},
                           {"size", Value::list({plots_per_line, plots / plots_per_line})}});
  world->call("till_area", area);
  area.set("crop", "vine");
  world->call("sow_area", area);
  return world;
}

/// The days that the crops have grown in all. One counts only if it is in the stage for its age.
Value days_grown(const kithost::Session& world) {
  const kithost::Columns growing = select_columns(world.world(), "growing");
  const auto column = [&](std::string_view name) -> const kithost::Columns::Column& {
    return *std::ranges::find(growing.columns, name, &kithost::Columns::Column::name);
  };
  const auto stages = column("stage").values.items();
  const std::byte* ages = column("age").cells.data();
  std::int64_t days = 0;
  for (std::size_t row = 0; row < growing.entities.size(); ++row) {
    double age = 0;
    std::memcpy(&age, ages + row * sizeof age, sizeof age);
    const auto whole = static_cast<std::int64_t>(age);
    if (stages[row].as_text() == fmt::format("stage{}", whole)) days += whole;
  }
  return Value::map({{"days", days}});
}

Side farm_side(const kithost::GamePtr& game, int plots, int days) {
  const World farm = sown_farm(game, plots);
  const World fallow = sown_farm(game, 0);
  const auto ticks = static_cast<std::uint64_t>(days) * ticks_per_day;
  return {.work = [=] { farm->step(ticks); },
          .empty = [=] { fallow->step(ticks); },
          .result = [=] { return days_grown(*farm); }};
}

// The peer is a farm a tenth the size, for ten days. So a ratio of 1.2 for one plot and day is a
// day that costs 12 times as much.
Trial farm_day(const Row& row) {
  const kithost::GamePtr game = open_game(KITHOST_BENCH_GAMES "/farm");
  return {farm_side(game, row.items, 1), farm_side(game, row.items / 10, 10),
          Value::map({{"days", row.all_items()}})};
}

}  // namespace

std::vector<Row> farm_rows() { return {{.name = "farm-day", .ceiling = 1.2, .make = farm_day}}; }

}  // namespace bench
