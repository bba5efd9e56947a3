#include "store/parking.hpp"

#include <algorithm>

#include "store/state.hpp"

namespace kithost {
namespace {

Record copy_component(const Store& store, kh_entity entity, std::uint32_t component,
                      const Names& names) {
  const RecordType& type = *store.types()[component].record;
  RecordBuffer borrowed;
  widen(type, borrowed.bytes, nullptr, 0);
  for (std::uint32_t index = 0; index < type.fields().size(); ++index) {
    const Field& field = type.fields()[index];
    copy_bytes(borrowed.bytes + field.offset, store.cell(entity, component, index), field.size);
  }
  return {type, borrowed.bytes, type.size(), names};
}

}  // namespace

void Parking::park(kh_entity entity, State& state, const Names& names) {
  state.timers.postpone_sweep();
  Store& store = state.store;
  const std::uint32_t scene = store.scene_with_entity(entity);
  if (scene == 0) return park_family(entity, state, names);

  std::vector<kh_entity> members;
  for (const std::uint32_t index : store.ordered()) {
    const Table& table = store.table(index);
    if (table.key().scene == scene)
      members.insert(members.end(), table.entities(), table.entities() + table.size());
  }
  for (const kh_entity member : members) {
    const Detail* detail = state.details.find(member);
    const bool goes_with_parent =
        detail != nullptr && detail->parent != 0 && store.scene_of(detail->parent) == scene;
    if (store.find(member) != nullptr && !goes_with_parent) park_family(member, state, names);
  }
  entities_.at(entity).scene_id = store.scene(scene).id;
  if (state.loading.scene == store.scene(scene).id) state.loading = {};
  std::erase(state.scene_stack, entity);
  store.remove_scene(scene);
}

void Parking::park_family(kh_entity entity, State& state, const Names& names) {
  std::vector<kh_entity> family;
  state.details.list_family(entity, family);
  for (const kh_entity member : family) {
    Entity& parked = entities_[member];
    parked.rank = entities_.size();
    parked.scene = state.scene_entity_of(member);
    parked.components = state.store.table_of(member).key().components;
    for (const std::uint32_t component : parked.components)
      parked.records.push_back(copy_component(state.store, member, component, names));
    if (const Detail* detail = state.details.find(member)) {
      parked.name = detail->name;
      parked.parent = detail->parent;
      parked.fields = detail->fields;
    }
  }
  for (auto member = family.rbegin(); member != family.rend(); ++member) {
    if (state.details.find(*member) != nullptr)
      state.details.erase(*member, entities_.at(*member).scene);
    state.store.vacate(*member);
  }
}

void Parking::take_timers(State& state) {
  for (std::uint32_t kit = 0; kit < state.kits.size(); ++kit) {
    for (Timer& timer : state.timers.of(kit).timers) {
      if (timer.payload.type() == nullptr || !entities_.contains(timer.owner)) continue;
      timers_.emplace_back(kit, timer).second.due = timer.remaining(state.tick);
    }
  }
  state.timers.follow_scenes(state.store, state.tick);
}

std::set<kh_entity> Parking::unpark_all(State& state, const Names& names) {
  const std::map<kh_entity, Entity> all = std::exchange(entities_, {});
  Store& store = state.store;
  std::set<kh_entity> handles;
  std::map<std::size_t, std::pair<kh_entity, kh_entity>> children;
  for (const auto& [handle, parked] : all) {
    handles.insert(handle);
    if (parked.parent != 0) children[parked.rank] = {handle, parked.parent};
    if (parked.scene_id.empty()) continue;
    // A kit may have made a scene of the same id meanwhile.
    std::string id = parked.scene_id;
    while (store.scene_named(id) != 0) id += '~';
    const std::uint32_t scene = store.add_scene(std::move(id));
    store.scene(scene).entity = handle;
    restore_row(handle, parked, scene, state, names);
  }
  for (const auto& [handle, parked] : all) {
    if (parked.scene_id.empty())
      restore_row(handle, parked, store.scene_with_entity(parked.scene), state, names);
  }
  for (const auto& [rank, link] : children) {
    if (store.find(link.second) != nullptr) state.details.set_parent(link.first, link.second);
  }
  std::erase_if(timers_, [&](const auto& each) { return !handles.contains(each.second.owner); });
  state.timers.add_all(std::exchange(timers_, {}), store, state.tick);
  return handles;
}

void Parking::restore_row(kh_entity handle, const Entity& parked, std::uint32_t scene, State& state,
                          const Names& names) {
  Store& store = state.store;
  store.reoccupy(handle, store.table_for({scene, false, parked.components}), names);
  for (std::size_t which = 0; which < parked.records.size(); ++which) {
    const Record& record = parked.records[which];
    for (std::uint32_t index = 0; index < record.type()->fields().size(); ++index) {
      const Field& field = record.type()->fields()[index];
      assign_cell(field, store.cell(handle, parked.components[which], index),
                  record.data() + field.offset, names);
    }
  }
  if (parked.name != 0 && !state.details.named().contains({parked.name, parked.scene}))
    state.details.set_name(handle, parked.scene, parked.name);
  if (!parked.fields.members().empty()) state.details.at(handle).fields = parked.fields;
}

void Parking::discard_scene(kh_entity scene, Store& store) {
  std::erase_if(entities_, [&](const auto& each) {
    if (each.second.scene == scene) store.release(each.first);
    return each.second.scene == scene;
  });
}

}  // namespace kithost
