#include "crops.hpp"

#include <set>

namespace kits::farming {
namespace {

class CropReader {
 public:
  explicit CropReader(const kh::Game& game)
      : game_(game), year_(game.config<calendar::Config>().seasons) {
    for (const kh::Name item : game.ids<inventory::ItemContent>()) items_.insert(item);
  }

  [[nodiscard]] Crop read(kh::Name kind, kh::Name id, const CropDocument& document) const {
    const growth::PlansAddResult plan =
        *game_.call(growth::PlansAdd{.kind = kind,
                                     .id = id,
                                     .stages = document.stages,
                                     .last = game_.name("ripe"),
                                     .tendingRequired = document.waterRequired});
    return {.id = id,
            .plan = plan.plan,
            .seed = read_seed(id, document),
            .days = plan.days,
            .regrowth = static_cast<double>(document.regrowth.value_or(0)),
            .needs_water = document.waterRequired,
            .seasons = read_seasons(document),
            .drops = read_drops(id, document)};
  }

 private:
  using Drop = chance::TablesRollInlineDropsItem;

  [[nodiscard]] kh::Name read_seed(kh::Name id, const CropDocument& document) const {
    const kh::Node seed = document.source["seed"];
    if (seed.is_text()) return seed.as_name();
    if (seed.is_bool() && !seed.as_bool()) return {};
    const std::string usual = game_.text(id) + "_seed";
    if (items_.contains(game_.name(usual))) return game_.name(usual);
    game_.warning(
        document.source, codes::missing_item,
        game_.format("there is no item {:?}, so no player can sow {}", usual, id),
        kh::format("add content/items/{}.yaml, or write `seed: ITEM` or `seed: false`", usual));
    return {};
  }

  [[nodiscard]] std::vector<kh::Name> read_seasons(const CropDocument& document) const {
    std::vector<kh::Name> seasons;
    for (const kh::Node& season : document.seasons.items()) {
      if (!season.is_text()) continue;
      seasons.push_back(season.as_name());
      if (std::ranges::find(year_, seasons.back()) != year_.end()) continue;
      // Only a warning, so that a pack of crops also serves a game with a shorter year.
      game_.warning(season, codes::unknown_season,
                    game_.format("the calendar has no season {:?}", seasons.back()),
                    game_.suggest(seasons.back(), year_));
    }
    return seasons;
  }

  [[nodiscard]] std::vector<Drop> read_drops(kh::Name id, const CropDocument& document) const {
    std::vector<Drop> drops;
    for (const kh::Node& drop : document.drops.items()) drops.push_back(read_drop(drop));
    if (document.drops.exists()) return drops;
    if (items_.contains(id)) return {{.item = id}};
    const std::string name = game_.text(id);
    game_.warning(document.source, codes::missing_item,
                  kh::format("there is no item {:?}, so this crop's harvest gives nothing", name),
                  kh::format("add content/items/{}.yaml, or list its `drops`", name));
    return {};
  }

  [[nodiscard]] Drop read_drop(const kh::Node& source) const {
    if (source.is_text()) return {.item = source.as_name()};
    const kh::Node count = source["count"];
    const auto end = [&](std::size_t index, std::string_view key) {
      const kh::Node number = count.is_list()  ? count.at(index)
                              : count.is_map() ? count[key]
                                               : count;
      return number.is_number() ? static_cast<std::int32_t>(number.as_integer()) : 1;
    };
    const Drop drop{.item = source["item"].as_name(),
                    .min = end(0, "min"),
                    .max = end(1, "max"),
                    .chance = source["chance"].is_number() ? source["chance"].as_real() : 1};
    if (drop.max < drop.min) {
      game_.error(count, codes::bad_range, "this count ends below its start",
                  "put the lower one first");
    }
    return drop;
  }

  const kh::Game& game_;
  std::vector<kh::Name> year_;
  std::set<kh::Name> items_;
};

// They come after the handler `interact`, so that a villager on open ground is talked to.
void add_intents(const kh::Game& game) {
  if (!game.available<intent::IntentsAddHandler>()) return;
  std::int32_t rank = 200;
  for (const char* name : {"harvest", "water", "sow", "till"}) {
    game.call(intent::IntentsAddHandler{
                  .name = game.name(name), .rank = rank, .callback = "farming.chores.offer"})
        .value();
    rank += 100;
  }
}

}  // namespace

Crops Crops::compile(const kh::Game& game) {
  Crops crops;
  crops.kind = game.name("crop");
  const CropReader reader(game);
  for (const auto& document : game.documents<CropContent>()) {
    const Crop& crop = crops.by_id[document.key] =
        reader.read(crops.kind, document.key, document.value);
    if (crop.seed) crops.by_seed[crop.seed].push_back(crop.id);
  }
  add_intents(game);
  return crops;
}

}  // namespace kits::farming
