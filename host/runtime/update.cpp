#include "runtime/update.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/world.hpp"

namespace kithost {
namespace {

std::string label_of(const World& world, kh_entity entity) {
  const Store& store = world.state.store;
  const std::string& scene = store.scenes()[store.scene_of(entity)].id;
  if (store.scene_with_entity(entity) != 0) return "the scene " + quoted(scene);
  const Detail* detail = world.state.details.find(entity);
  const std::string where = scene.empty() ? "" : " in the scene " + quoted(scene);
  if (detail == nullptr || detail->name == 0) return "an entity" + where;
  return quoted(world.names.text(detail->name)) + where;
}

}  // namespace

std::span<const Update::Change> Update::renames_for(std::uint32_t kit) const {
  return std::span(renames).subspan(first_renames.empty() ? renames.size() : first_renames[kit]);
}

void Update::tell_player(std::string_view sentence) {
  is_changed = true;
  if (std::ranges::find(for_player, sentence) == for_player.end())
    for_player.emplace_back(sentence);
}

void Update::tell_of_parking() {
  tell_player(
      "Some things in this save have no place in this version of the game. They are kept, and "
      "will return if the game has a place for them again.");
}

UpdateScope::UpdateScope(World& world, Update& update)
    : world_(world), outer_(std::exchange(world.update, &update)) {}

UpdateScope::~UpdateScope() { world_.update = outer_; }

void park_entity(World& world, kh_entity entity, std::string_view reason) {
  Update& update = *world.update;
  if (!update.was_parked.contains(entity)) {
    update.warnings.warning("parked", update.where,
                            fmt::format("{} is parked: {}", label_of(world, entity), reason),
                            "it stays in the save, and returns when it has a place again");
    update.tell_of_parking();
  }
  world.state.parking.park(entity, world.state, world.names);
  update.has_parked = true;
}

Value describe_changes(std::span<const Migration::Change> changes) {
  Value list = Value::list();
  for (const auto& [kind, from, to, location] : changes) {
    list.push_back(to.empty() ? Value::map({{"kind", kind}, {"id", from}})
                              : Value::map({{"kind", kind}, {"from", from}, {"to", to}}));
  }
  return list;
}

}  // namespace kithost
