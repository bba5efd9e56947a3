#include "species.hpp"

#include <algorithm>
#include <utility>

namespace kits::animals {
namespace {

bool is_among(const std::vector<kh::Name>& ids, kh::Name id) {
  return std::ranges::find(ids, id) != ids.end();
}

class ProduceReader {
 public:
  explicit ProduceReader(const kh::Game& game)
      : game_(game),
        tables_(game.ids<chance::TableContent>()),
        known_(game.ids<inventory::ItemContent>()) {
    known_.insert(known_.end(), tables_.begin(), tables_.end());
  }

  [[nodiscard]] Species read(const kh::Node& produce) const {
    Species species;
    for (const kh::Node& entry : produce.items()) {
      if (entry.is_text()) add_name(entry, species);
      if (entry.is_map()) add_entry(entry, species);
    }
    const auto is_possible = [](const auto& entry) { return entry.weight > 0; };
    if (!species.entries.empty() && std::ranges::none_of(species.entries, is_possible)) {
      game_.error(produce, codes::empty_table, "nothing can be picked, as every weight is zero",
                  "give at least one entry a weight above 0");
    }
    return species;
  }

 private:
  void add_name(const kh::Node& name, Species& species) const {
    const kh::Name id = name.as_name();
    if (is_among(tables_, id)) {
      species.tables.push_back(id);
      return;
    }
    if (game_.available<inventory::ItemContent>() && !is_among(known_, id)) {
      game_.error(name, codes::dangling_reference,
                  game_.format("there is no table or item {:?}", id), game_.suggest(id, known_));
    }
    species.entries.push_back({.item = id});
  }

  void add_entry(const kh::Node& entry, Species& species) const {
    if (entry["table"].exists()) {
      if (entry.size() > 1) {
        game_.error(entry, codes::conflicting_keys, "an entry with `table` takes no other key",
                    "put the rest in the table, or in an entry of its own");
      }
      species.tables.push_back(entry["table"].as_name());
      return;
    }
    if (entry["chance"].exists() && entry["weight"].exists()) {
      game_.error(entry["chance"], codes::conflicting_keys,
                  "an entry has both `chance` and `weight`",
                  "one entry is picked by weight, and each with a chance is rolled besides");
    }
    if (!entry["item"].exists() && !entry["weight"].exists()) {
      game_.error(entry, codes::missing_key, "an entry needs `item` or `table`",
                  "or give it only a `weight`, for the days on which nothing comes");
    }
    const kh::Name item = entry["item"].as_name();
    const auto [min, max] = item ? read_count(entry["count"]) : std::pair(0, 0);
    if (entry["chance"].exists()) {
      species.drops.push_back(
          {.item = item, .min = min, .max = max, .chance = entry["chance"].as_real()});
    } else {
      const double weight = entry["weight"].is_number() ? entry["weight"].as_real() : 1;
      species.entries.push_back({.item = item, .min = min, .max = max, .weight = weight});
    }
  }

  [[nodiscard]] std::pair<std::int32_t, std::int32_t> read_count(const kh::Node& count) const {
    const auto end = [&](std::size_t index, std::string_view key) {
      const kh::Node number = count.is_list()  ? count.at(index)
                              : count.is_map() ? count[key]
                                               : count;
      return number.is_number() ? static_cast<std::int32_t>(number.as_integer()) : 1;
    };
    const std::pair range(end(0, "min"), end(1, "max"));
    if (range.second < range.first) {
      game_.error(count, codes::bad_range, "this count ends below its start",
                  "put the lower one first");
    }
    return range;
  }

  const kh::Game& game_;
  std::vector<kh::Name> tables_;
  std::vector<kh::Name> known_;  ///< Items and tables.
};

void match_archetypes(const kh::Game& game, Bestiary& bestiary) {
  for (const auto& archetype : game.documents<game_engine::ArchetypeContent>()) {
    const kh::Node named = archetype.source["species"];
    if (archetype.value.kind != bestiary.kind) {
      if (!named.exists()) continue;
      game.error(named, codes::not_an_animal, "only an archetype of the kind animal has a species",
                 "add `kind: animal`");
      continue;
    }
    bestiary.by_archetype[archetype.key] = named.exists() ? named.as_name() : archetype.key;
    if (named.exists() || bestiary.find(archetype.key) != nullptr) continue;
    const std::string id = game.text(archetype.key);
    game.error(archetype.source["kind"], codes::missing_species,
               kh::format("there is no animal {:?}", id),
               kh::format("add content/animals/{}.yaml, or name another with `species`", id));
  }
}

}  // namespace

Bestiary Bestiary::compile(const kh::Game& game) {
  Bestiary bestiary;
  bestiary.kind = game.name("animal");
  const ProduceReader reader(game);
  for (const auto& document : game.documents<AnimalContent>()) {
    const AnimalDocument& animal = document.value;
    const bool produces = !animal.produce.items().empty();
    const growth::PlansAdd plan{
        .kind = bestiary.kind,
        .id = document.key,
        .stages = animal.stages,
        .last = game.name("adult"),
        .tendingRequired = animal.feedRequired,
        .every = produces ? static_cast<std::int32_t>(animal.produceEvery) : 0};
    Species& species = bestiary.species[document.key] = reader.read(animal.produce);
    species.plan = game.call(plan)->plan;
  }
  match_archetypes(game, bestiary);
  game.call(game_engine::InstancesAddKind{.kind = bestiary.kind, .factory = "animals.herd.make"})
      .value();
  return bestiary;
}

}  // namespace kits::animals
