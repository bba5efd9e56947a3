#include "store/store.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "documents/limits.hpp"
#include "manifest/strings.hpp"
#include "store/misuse.hpp"

namespace kithost {

static_assert(limits::entities <= 1U << index_bits);
static_assert(handle_of(0, 1) == KH_WORLD_ENTITY);

Store::Store(const ComponentTypes& types) : types_(&types), by_component_(types.size()) {
  tables_.emplace_back(types, Table::Key{});
  scenes_.push_back({0, {}, KH_SCENE_RUNNING, true});
}

void Store::reoccupy(kh_entity vacated, std::uint32_t table, const Names& names) {
  Slot& slot = slots_[index_of(vacated)];
  slot.table = table;
  slot.row = tables_[table].append(1);
  tables_[table].fill_defaults(slot.row, 1, names);
  tables_[table].entities()[slot.row] = vacated;
}

void Store::refuse_more() { misuse("a world may have {} entities", limits::entities); }

// In small steps, since a snapshot copies the spare slots too.
void Store::grow_slots() {
  constexpr std::size_t step = 256;
  const std::size_t size = slots_.size() + step;
  if (size > slots_.capacity()) slots_.reserve(size + size / 2);
  slots_.resize(size);
}

std::span<Slot> Store::reset_slots(std::uint32_t count, std::vector<std::uint32_t> free) {
  slots_.assign(count, Slot{});
  slot_count_ = count;
  free_ = std::move(free);
  return slots_;
}

std::uint32_t Store::make_root(std::uint32_t scene, bool is_staged) {
  const std::uint32_t root = table_for({scene, is_staged, {}});
  return scenes_[scene].roots[is_staged ? 1 : 0] = root;
}

std::uint32_t Store::find_toggled(std::uint32_t table, std::uint32_t component) {
  const ComponentTypes& types = *types_;
  Table::Key key = tables_[table].key();
  if (std::erase(key.components, component) == 0) {
    std::vector<std::uint32_t> joined;
    std::ranges::set_union(key.components, types[component].with_needs, std::back_inserter(joined));
    key.components = std::move(joined);
    if (const std::string conflict = conflict_among(types, key.components); !conflict.empty()) {
      misuse("{} cannot be added: {}", types[component].declaration->qualified_name(), conflict);
    }
  } else {
    for (const std::uint32_t other : key.components) {
      if (!std::ranges::binary_search(types[other].with_needs, component)) continue;
      misuse("{} cannot be removed while {} requires it",
             types[component].declaration->qualified_name(),
             types[other].declaration->qualified_name());
    }
  }
  const std::uint32_t found = table_for(std::move(key));
  return tables_[table].link(component).toggled = found;
}

// Components are numbered in the order of their names, so this order is the same whichever other
// kits are loaded, and whenever each table was made.
std::vector<std::uint32_t>::iterator Store::place_in(std::vector<std::uint32_t>& order,
                                                     const Table::Key& key) const {
  const auto rank = [&](const Table::Key& each) {
    return std::tie(scenes_[each.scene].id, each.components);
  };
  return std::ranges::partition_point(
      order, [&](std::uint32_t table) { return rank(tables_[table].key()) < rank(key); });
}

std::uint32_t Store::table_for(Table::Key key) {
  std::vector<std::uint32_t>& order = key.is_staged ? staged_ : ordered_;
  const auto place = place_in(order, key);
  if (place != order.end() && tables_[*place].key() == key) return *place;

  auto index = static_cast<std::uint32_t>(tables_.size());
  if (free_tables_.empty()) {
    tables_.emplace_back(*types_, std::move(key));
  } else {
    index = free_tables_.back();
    free_tables_.pop_back();
    tables_[index] = Table(*types_, std::move(key));
  }
  tables_[index].serial = ++tables_made_;
  order.insert(place, index);
  const Table::Key& stored = tables_[index].key();
  if (stored.is_staged) return index;
  for (const std::uint32_t component : stored.components) {
    by_component_[component].insert(place_in(by_component_[component], stored), index);
  }
  return index;
}

std::span<const std::uint32_t> Store::tables_in(std::uint32_t scene) const {
  const auto found = std::ranges::equal_range(ordered_, scenes_[scene].id, {},
                                              [&](std::uint32_t table) -> const std::string& {
                                                return scenes_[tables_[table].key().scene].id;
                                              });
  return {found.begin(), found.end()};
}

std::vector<std::uint32_t>::const_iterator Store::place_of_scene(std::string_view id) const {
  return std::ranges::partition_point(scenes_by_id_,
                                      [&](std::uint32_t scene) { return scenes_[scene].id < id; });
}

std::uint32_t Store::scene_named(std::string_view id) const {
  const auto found = place_of_scene(id);
  return found != scenes_by_id_.end() && scenes_[*found].id == id ? *found : 0;
}

std::uint32_t Store::add_scene(std::string id) {
  const bool is_full = scenes_by_id_.size() + 1 == scenes_.size();
  const auto unused =
      is_full ? scenes_.emplace(scenes_.end())
              : std::ranges::find(scenes_, std::uint32_t{KH_SCENE_DISCARDED}, &Scene::state);
  const auto scene = static_cast<std::uint32_t>(unused - scenes_.begin());
  scenes_by_id_.insert(place_of_scene(id), scene);
  const kh_name name = hash_name(id);
  scenes_[scene] = {0, std::move(id), KH_SCENE_DORMANT, false, {0, 0}, name};
  return scene;
}

void Store::remove_scene(std::uint32_t scene) {
  const auto is_its = [&](std::uint32_t table) { return tables_[table].key().scene == scene; };
  for (auto& order : by_component_) std::erase_if(order, is_its);
  std::erase_if(ordered_, is_its);
  std::erase_if(staged_, is_its);
  for (std::uint32_t table = 1; table < tables_.size(); ++table) {
    if (!is_its(table)) continue;
    tables_[table] = Table(*types_, {});
    free_tables_.push_back(table);
  }
  std::erase(scenes_by_id_, scene);
  scenes_[scene] = {};
}

std::size_t Store::bytes() const {
  std::size_t total = slots_.size() * sizeof(Slot) + free_.size() * sizeof(std::uint32_t);
  for (const Table& table : tables_) total += table.bytes();
  return total;
}

}  // namespace kithost
