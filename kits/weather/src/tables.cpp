#include "tables.hpp"

#include <cmath>

namespace kits::weather {
namespace {

void check_weights(const kh::Game& game, const kh::Entry<Table>& season) {
  double total = 0;
  for (const auto& weight : season.value) {
    total += std::abs(weight.value);
    if (weight.value >= 0) continue;
    game.error(weight.source, codes::negative_weight,
               game.format("the weight of {} in {} is negative", weight.key, season.key),
               "use 0 for a weather that never comes");
  }
  if (total == 0) {
    game.error(season.key_source, codes::empty_table,
               game.format("no weather can be rolled in {}, as every weight is zero", season.key),
               "give at least one weather a weight above 0");
  } else if (std::isinf(total)) {
    game.error(season.key_source, codes::out_of_range, "these weights are too large to add up");
  }
}

// A weather that comes only on the first day is allowed, so only a near miss is worth a warning.
void add_initial(const kh::Game& game, Tables& tables) {
  const auto config = game.config<Config>();
  if (tables.has(config.initial)) return;
  if (const auto hint = game.near_miss_hint(config.initial, tables.kinds)) {
    game.warning(config.source["initial"], codes::unknown_weather,
                 game.format("no season has {}", config.initial), *hint);
  }
  tables.kinds.push_back(config.initial);
}

}  // namespace

Tables Tables::compile(const kh::Game& game) {
  const auto document = game.document<WeatherContent>();
  if (!document) {
    game.error({}, codes::missing_table, "the weather kit needs content/weather.yaml",
               "write a table for each season, as in `seasons: {spring: {sunny: 3, rain: 1}}`");
    return {};
  }

  Tables tables{document->seasons, {}};
  const std::vector<kh::Name> year = game.config<calendar::Config>().seasons;
  for (const auto& season : tables.seasons) {
    check_weights(game, season);
    for (const auto& weight : season.value) {
      if (!tables.has(weight.key)) tables.kinds.push_back(weight.key);
    }
    if (std::ranges::find(year, season.key) == year.end()) {
      game.warning(season.key_source, codes::unused_table,
                   game.format("the calendar has no season {}", season.key),
                   game.suggest(season.key, year));
    }
  }
  for (const kh::Name season : year) {
    if (tables.seasons.find(season) != nullptr) continue;
    game.error(tables.seasons.source, codes::missing_table,
               game.format("there is no table for {}", season),
               game.format("add `{}: {{sunny: 1}}` here, or drop it from the calendar", season));
  }
  add_initial(game, tables);
  return tables;
}

}  // namespace kits::weather
