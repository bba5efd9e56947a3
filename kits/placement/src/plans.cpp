#include "plans.hpp"

#include <algorithm>
#include <cmath>

namespace kits::placement {
namespace {

constexpr int side_bits = 9;  ///< Enough for the longest side that the schema allows.

std::int32_t whole(double value, std::int32_t least) {
  constexpr double farthest = 100'000'000;
  return value > least ? static_cast<std::int32_t>(std::min(value, farthest)) : least;
}

std::int32_t read_side(const kh::Game& game, const kh::Node& footprint, std::size_t index,
                       std::string_view key) {
  const kh::Node brief = footprint[key.substr(0, 1)];
  if (brief.exists() && footprint[key].exists()) {
    game.error(brief, codes::bad_value, kh::format("this footprint gives its {} twice", key),
               "remove one of the two");
  }
  const kh::Node side = footprint.is_list() ? footprint.at(index)
                        : brief.exists()    ? brief
                                            : footprint[key];
  return whole(side.as_real(), 1);
}

Plan read_plan(const kh::Game& game, const kh::Entry<BuildingContent::Document>& entry) {
  const kh::Node footprint = entry.source["footprint"];
  const kh::Node title = entry.source["title"];
  return {.id = entry.key,
          .title = (title.is_text() ? title : entry.key_source).as_text(),
          .width = read_side(game, footprint, 0, "width"),
          .height = read_side(game, footprint, 1, "height"),
          .is_buildable = entry.value.buildable,
          .blocks = entry.value.blocksMovement,
          .tags = entry.value.tags,
          .data = entry.source["data"],
          .archetype = {}};
}

void link_archetype(const kh::Game& game, Plans& plans,
                    const game_engine::ArchetypesListResultItem& listed) {
  const kh::Name archetype = listed.id;
  const kh::Node document = game.node(listed.values);
  const kh::Node named = document["building"];
  if (listed.kind != plans.kind) {
    if (!named.exists()) return;
    game.error(named, codes::not_a_building,
               "only an archetype of the kind `building` has a building", "add `kind: building`");
    return;
  }
  const auto found = plans.by_id.find(named.exists() ? named.as_name() : archetype);
  if (found == plans.by_id.end()) {
    const std::string id = game.text(archetype);
    game.error(
        document["kind"], codes::missing_building, kh::format("there is no building {:?}", id),
        kh::format("add content/buildings/{}.yaml, or name another here with `building: ID`", id));
    return;
  }
  plans.by_archetype.emplace(archetype, found->second);
  Plan& plan = plans.all[found->second];
  if (!plan.archetype || archetype == plan.id) plan.archetype = archetype;
}

}  // namespace

Box Box::covering(double x, double y, double width, double height) {
  constexpr std::int32_t least = -100'000'000;
  return {whole(std::floor(x), least), whole(std::floor(y), least), whole(std::ceil(width), 1),
          whole(std::ceil(height), 1)};
}

std::int32_t Box::distance(const Box& other) const {
  return std::max({0, other.x - (x + width - 1), x - (other.x + other.width - 1),
                   other.y - (y + height - 1), y - (other.y + other.height - 1)});
}

std::string Box::text() const { return kh::format("[{}, {}]", x, y); }

std::int64_t Plan::shape() const {
  const std::int64_t sides = std::int64_t{width} << side_bits | height;
  return sides << 1 | (blocks ? 1 : 0);
}

Plans Plans::compile(const kh::Game& game) {
  Plans plans;
  plans.kind = game.name("building");
  static_cast<void>(game.call(
      game_engine::InstancesAddKind{.kind = plans.kind, .factory = "placement.buildings.make"}));
  for (const auto& entry : game.documents<BuildingContent>()) {
    plans.by_id.emplace(entry.key, plans.all.size());
    plans.all.push_back(read_plan(game, entry));
  }
  const std::array<kh::Text, 2> keys = {"kind", "building"};
  const auto archetypes = game.call(game_engine::ArchetypesList{.keys = keys});
  for (const auto& archetype : *archetypes) link_archetype(game, plans, archetype);
  check_authored(game, plans);
  return plans;
}

const Plan* Plans::find(kh::Name id) const {
  const auto found = by_id.find(id);
  return found == by_id.end() ? nullptr : &all[found->second];
}

const Plan* Plans::for_archetype(kh::Name archetype) const {
  const auto found = by_archetype.find(archetype);
  return found == by_archetype.end() ? nullptr : &all[found->second];
}

}  // namespace kits::placement
