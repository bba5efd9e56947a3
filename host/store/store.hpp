#pragma once

#include <kithost/abi/entities.h>
#include <kithost/abi/scenes.h>

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "documents/limits.hpp"
#include "store/table.hpp"

namespace kithost {

inline constexpr unsigned index_bits = 24;
/// Keeps handles below 2^53, where JSON and JavaScript hold them exactly.
inline constexpr std::uint32_t last_generation = (1U << (53 - index_bits)) - 1;

constexpr std::uint32_t index_of(kh_entity entity) { return entity & ((1U << index_bits) - 1); }
constexpr kh_entity handle_of(std::uint32_t index, std::uint32_t generation) {
  return kh_entity{generation} << index_bits | index;
}

struct Slot {
  std::uint32_t generation = 1;  ///< Of the living entity, or of the next to come.
  std::uint32_t table = 0;       ///< Zero, a table with no components, while the slot is free.
  std::uint32_t row = 0;
};

/// Scene zero is the world itself: it always runs, and has no id or entity of its own.
struct Scene {
  kh_entity entity = 0;
  std::string id;
  std::uint32_t state = KH_SCENE_DISCARDED;
  bool visible = false;
  std::uint32_t roots[2] = {0, 0};  ///< Its tables with no components: ordinary, then staged.
  kh_name name = 0;                 ///< The hash of its id.
};

/// Whether a loaded scene's config is laid over its kit's.
inline bool brings_config(std::uint32_t state, bool visible) {
  return visible || state == KH_SCENE_RUNNING;
}

/// Where entities and their components lie. It applies each change at once and tells no one.
class Store {
 public:
  /// It has no entities yet, not even the world's.
  explicit Store(const ComponentTypes& types);

  [[nodiscard]] const ComponentTypes& types() const { return *types_; }

  /// Null for a handle that is stale or was never issued. It may still be a free slot.
  [[nodiscard]] const Slot* slot_of(kh_entity entity) const {
    const std::uint32_t index = index_of(entity);
    if (index >= slot_count_) return nullptr;
    const Slot& slot = slots_[index];
    return slot.generation == entity >> index_bits ? &slot : nullptr;
  }
  void prefetch(kh_entity entity) const {
    if (index_of(entity) < slot_count_) __builtin_prefetch(&slots_[index_of(entity)]);
  }
  /// Null unless the entity lives.
  [[nodiscard]] const Slot* find(kh_entity entity) const {
    const Slot* slot = slot_of(entity);
    return slot != nullptr && slot->table != 0 ? slot : nullptr;
  }
  [[nodiscard]] Table& table(std::uint32_t index) { return tables_[index]; }
  [[nodiscard]] const Table& table(std::uint32_t index) const { return tables_[index]; }
  [[nodiscard]] const Table& table_of(kh_entity living) const {
    return tables_[slots_[index_of(living)].table];
  }
  [[nodiscard]] std::uint32_t scene_of(kh_entity living) const {
    return table_of(living).key().scene;
  }
  /// Null unless the entity lives and has the component.
  [[nodiscard]] const std::byte* cell(kh_entity entity, std::uint32_t component,
                                      std::uint32_t field) const {
    const Slot* slot = slot_of(entity);
    void** columns = slot != nullptr ? tables_[slot->table].columns_of(component) : nullptr;
    if (columns == nullptr) return nullptr;
    return static_cast<const std::byte*>(columns[field]) +
           std::size_t{slot->row} * (*types_)[component].cells[field].size;
  }
  /// The same, for writing.
  [[nodiscard]] std::byte* cell(kh_entity entity, std::uint32_t component, std::uint32_t field) {
    const std::byte* found = std::as_const(*this).cell(entity, component, field);
    if (found != nullptr) touch(entity);
    return const_cast<std::byte*>(found);
  }
  /// Whoever writes into a column, other than through `cell`, must call this or views go stale.
  void touch(kh_entity living) {
    const Slot& slot = slots_[index_of(living)];
    tables_[slot.table].touch(slot.row);
  }

  /// Tables in query order, without staged ones: all, or those that have a component.
  [[nodiscard]] std::span<const std::uint32_t> ordered() const { return ordered_; }
  [[nodiscard]] std::span<const std::uint32_t> tables_with(std::uint32_t component) const {
    return by_component_[component];
  }
  [[nodiscard]] std::span<const std::uint32_t> tables_in(std::uint32_t scene) const;

  std::uint32_t root(std::uint32_t scene, bool is_staged) {
    const std::uint32_t known = scenes_[scene].roots[is_staged ? 1 : 0];
    return known != 0 ? known : make_root(scene, is_staged);
  }
  /// The table with `component` and its needs added, or with it removed. Throws Misuse when
  /// `requires` or `excludes` forbids that. Like `table_for`, it may move the tables.
  std::uint32_t toggled(std::uint32_t table, std::uint32_t component) {
    const std::uint32_t known = tables_[table].link(component).toggled;
    return known != 0 ? known : find_toggled(table, component);
  }
  std::uint32_t table_for(Table::Key key);

  /// Throws Misuse when there is no room for `count` more entities.
  void check_room(std::uint64_t count) const {
    if (count > limits::entities - slot_count_ + free_.size()) [[unlikely]]
      refuse_more();
  }
  /// Issues a handle for a row that the caller has appended.
  kh_entity create(std::uint32_t table, std::uint32_t row) {
    std::uint32_t index = slot_count_;
    if (free_.empty()) {
      if (slot_count_ == slots_.size()) [[unlikely]]
        grow_slots();
      ++slot_count_;
    } else {
      index = free_.back();
      free_.pop_back();
    }
    Slot& slot = slots_[index];
    slot.table = table;
    slot.row = row;
    return handle_of(index, slot.generation);
  }

  void destroy(kh_entity living) {
    vacate(living);
    release(living);
  }
  /// Frees the slot of a vacated entity.
  void release(kh_entity vacated) {
    const std::uint32_t index = index_of(vacated);
    // A slot that has used up its generations is retired, so that no handle comes twice.
    if (++slots_[index].generation <= last_generation) free_.push_back(index);
  }

  /// Ends the entity's row, but keeps its slot and handle for `reoccupy`.
  void vacate(kh_entity living) {
    Slot& slot = slots_[index_of(living)];
    follow(tables_[slot.table].remove_row(slot.row), slot.row);
    slot.table = 0;
  }
  /// Gives a vacated entity a row of defaults.
  void reoccupy(kh_entity vacated, std::uint32_t table, const Names& names);

  void move(kh_entity living, std::uint32_t table, const Names& names) {
    Slot& slot = slots_[index_of(living)];
    const std::uint32_t row = tables_[table].size();
    follow(tables_[slot.table].move_row(slot.row, tables_[table], names), slot.row);
    slot.table = table;
    slot.row = row;
  }

  [[nodiscard]] std::span<const Scene> scenes() const { return scenes_; }
  [[nodiscard]] Scene& scene(std::uint32_t index) { return scenes_[index]; }
  /// Each gives zero when there is no such scene.
  [[nodiscard]] std::uint32_t scene_named(std::string_view id) const;
  [[nodiscard]] std::uint32_t scene_with_entity(kh_entity entity) const {
    const Slot* slot = slot_of(entity);
    if (slot == nullptr) return 0;
    const std::uint32_t scene = tables_[slot->table].key().scene;
    return scenes_[scene].entity == entity ? scene : 0;
  }
  /// Dormant, and with no entity yet.
  std::uint32_t add_scene(std::string id);
  /// Frees its tables, which must be empty.
  void remove_scene(std::uint32_t scene);

  [[nodiscard]] std::span<const Slot> slots() const { return {slots_.data(), slot_count_}; }
  /// The last is used first.
  [[nodiscard]] std::span<const std::uint32_t> free_slots() const { return free_; }
  /// For a load, which then appends a row for each entity and sets its slot.
  std::span<Slot> reset_slots(std::uint32_t count, std::vector<std::uint32_t> free);

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// For the entity, if any, that has filled a gap.
  void follow(kh_entity filler, std::uint32_t row) {
    if (filler != 0) slots_[index_of(filler)].row = row;
  }
  [[noreturn]] static void refuse_more();
  void grow_slots();
  std::uint32_t make_root(std::uint32_t scene, bool is_staged);
  std::uint32_t find_toggled(std::uint32_t table, std::uint32_t component);
  [[nodiscard]] std::vector<std::uint32_t>::iterator place_in(std::vector<std::uint32_t>& order,
                                                              const Table::Key& key) const;
  [[nodiscard]] std::vector<std::uint32_t>::const_iterator place_of_scene(
      std::string_view id) const;

  std::vector<Slot> slots_;
  std::uint32_t slot_count_ = 0;  ///< Kept apart, since a vector of 12-byte items divides for it.
  std::vector<Table> tables_;
  std::vector<std::uint32_t> free_;
  std::vector<Scene> scenes_;
  const ComponentTypes* types_;
  std::vector<std::uint32_t> ordered_;
  std::vector<std::uint32_t> staged_;
  std::vector<std::vector<std::uint32_t>> by_component_;
  std::vector<std::uint32_t> free_tables_;
  std::vector<std::uint32_t> scenes_by_id_;  ///< Those in use, without the world itself.
  std::uint64_t tables_made_ = 0;
};

}  // namespace kithost
