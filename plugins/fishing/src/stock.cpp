#include "stock.hpp"

#include <algorithm>

namespace kits::fishing {
namespace {

bool has(const std::vector<kh::Name>& names, kh::Name name) {
  return std::ranges::find(names, name) != names.end();
}

std::vector<kh::Name> weathers_of(const kh::Game& game) {
  std::vector<kh::Name> kinds{game.config<weather::Config>().initial};
  const auto tables = game.document<weather::WeatherContent>();
  if (!tables) return kinds;
  for (const auto& season : tables->seasons) {
    for (const auto& weight : season.value) {
      if (!has(kinds, weight.key)) kinds.push_back(weight.key);
    }
  }
  return kinds;
}

// Only a warning, since the other fish still suit a game whose year is unlike the valley's.
void warn_of_unknown(const kh::Game& game, const std::string& what, const kh::Node& listed,
                     const std::vector<kh::Name>& known) {
  for (const kh::Node& each : listed.items()) {
    const kh::Name name = each.as_name();
    if (has(known, name)) continue;
    game.warning(each, "unknown-" + what, game.format("the game has no {} {}", what, name),
                 game.suggest(name, known));
  }
}

}  // namespace

Stock Stock::compile(const kh::Game& game) {
  Stock stock{game.documents<FishContent>()};
  const std::vector<kh::Name> seasons = game.config<calendar::Config>().seasons;
  const std::vector<kh::Name> weathers = weathers_of(game);
  for (const Fish& each : stock.fish) {
    warn_of_unknown(game, "season", each.source["seasons"], seasons);
    warn_of_unknown(game, "weather", each.source["weather"], weathers);
  }
  return stock;
}

std::vector<const Fish*> Stock::biting(kh::Name season, kh::Name weather,
                                       std::int64_t skill) const {
  std::vector<const Fish*> found;
  for (const Fish& each : fish) {
    const FishDocument& habits = each.value;
    if (skill >= habits.skill && (habits.seasons.empty() || has(habits.seasons, season)) &&
        (habits.weather.empty() || has(habits.weather, weather))) {
      found.push_back(&each);
    }
  }
  return found;
}

}  // namespace kits::fishing
