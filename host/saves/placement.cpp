#include "saves/placement.hpp"

#include <algorithm>

#include "documents/limits.hpp"
#include "manifest/strings.hpp"
#include "store/misuse.hpp"

namespace kithost {
namespace {

/// Stands in a slot's `row` until the slot has one, and shows a handle that comes twice.
constexpr std::uint32_t claimed = ~std::uint32_t{0};

}  // namespace

Placement::Placement(const SavedHost& host, World& world)
    : host_(host), world_(world), store_(world.state.store) {
  make_scenes();
  make_slots();
}

void Placement::make_scenes() {
  for (const SavedHost::Scene& saved : host_.scenes) {
    const std::string& id = checked_name(world_.names, world_.names.intern(saved.id), "a scene");
    if (store_.scene_named(id) != 0 || scenes_.contains(saved.entity))
      throw Damaged("a scene comes twice");
    const std::uint32_t index = store_.add_scene(id);
    Scene& scene = store_.scene(index);
    scene.entity = saved.entity;
    scene.state = saved.state;
    scene.visible = saved.visible;
    scenes_.emplace(saved.entity, index);
  }
}

void Placement::make_slots() {
  std::size_t count = host_.free.size() + host_.retired.size();
  for (const SavedHost::Group& group : host_.groups) count += group.entities.size();
  if (count > limits::entities) throw Damaged("it has more entities than a world may");
  std::vector<std::uint32_t> free(host_.free.size());
  for (std::size_t i = 0; i < free.size(); ++i) free[i] = index_of(host_.free[i]);
  slots_ = store_.reset_slots(static_cast<std::uint32_t>(count), std::move(free));

  for (std::size_t i = 0; i < host_.free.size(); ++i) claim(host_.free[i]);
  for (std::size_t i = 0; i < host_.retired.size(); ++i)
    claim(host_.retired[i]).generation = last_generation + 1;
  for (const SavedHost::Group& group : host_.groups) {
    const auto scene = scenes_.find(group.scene);
    if (scene == scenes_.end()) throw Damaged("entities lie in a scene that it does not have");
    const std::uint32_t root = store_.root(scene->second, false);
    for (std::size_t i = 0; i < group.entities.size(); ++i) claim(group.entities[i]).table = root;
  }
}

inline Slot& Placement::claim(kh_entity handle) {
  const std::uint64_t generation = handle >> index_bits;
  const std::uint32_t index = index_of(handle);
  if (index >= slots_.size() || generation == 0 || generation > last_generation ||
      slots_[index].row == claimed) {
    throw Damaged("an entity's handle is impossible");
  }
  return slots_[index] = {static_cast<std::uint32_t>(generation), 0, claimed};
}

void Placement::give(const Handles& entities, std::uint32_t component) {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (store_.find(entities[i]) == nullptr) continue;
    std::uint32_t& table = slots_[index_of(entities[i])].table;
    if (table != from) {
      from = table;
      try {
        to = store_.table(from).columns_of(component) != nullptr ? from
                                                                 : store_.toggled(from, component);
      } catch (const Misuse&) {
        to = 0;
      }
    }
    if (to != 0) table = to;
  }
}

void Placement::finish() {
  place_rows();
  check_scenes();
  restore_details();
}

// Rows are counted first, so that each table is allocated once and exactly.
void Placement::place_rows() {
  std::vector<std::uint32_t> sizes;
  for (const std::uint32_t table : store_.ordered())
    sizes.resize(std::max<std::size_t>(sizes.size(), table + 1));
  for (const SavedHost::Group& group : host_.groups) {
    for (std::size_t i = 0; i < group.entities.size(); ++i) {
      Slot& slot = slots_[index_of(group.entities[i])];
      slot.row = sizes[slot.table]++;
    }
  }
  for (const std::uint32_t index : store_.ordered()) {
    Table& table = store_.table(index);
    table.fill_defaults(table.append(sizes[index]), sizes[index], world_.names);
  }
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    if (slot.table != 0)
      store_.table(slot.table).entities()[slot.row] = handle_of(index, slot.generation);
  }
}

void Placement::check_scenes() {
  if (store_.find(KH_WORLD_ENTITY) == nullptr || store_.scene_of(KH_WORLD_ENTITY) != 0) {
    throw Damaged("it lacks the world's own entity");
  }
  std::vector<kh_entity> loaded;
  for (const SavedHost::Scene& scene : host_.scenes) {
    if (store_.scene_with_entity(scene.entity) == 0) throw Damaged("a scene lacks its own entity");
    if (scene.state != KH_SCENE_DORMANT) loaded.push_back(scene.entity);
  }
  std::vector<kh_entity>& stack = world_.state.scene_stack;
  for (std::size_t i = 0; i < host_.stack.size(); ++i) stack.push_back(host_.stack[i]);
  std::vector<kh_entity> stacked = stack;
  std::ranges::sort(stacked);
  std::ranges::sort(loaded);
  if (stacked != loaded) throw Damaged("its stack is not its loaded scenes");
}

void Placement::restore_details() {
  State& state = world_.state;
  state.details.set_name(KH_WORLD_ENTITY, 0, hash_name("world"));
  for (const SavedHost::Detail& detail : host_.details) {
    if (store_.find(detail.entity) == nullptr) throw Damaged("a dead entity has a name or fields");
    if (detail.entity != KH_WORLD_ENTITY)
      world_.structure.set_name(detail.entity, world_.names.intern(detail.name));
    state.details.at(detail.entity).fields = detail.fields;
    for (std::size_t i = 0; i < detail.children.size(); ++i)
      world_.structure.set_parent(detail.children[i], detail.entity);
  }
  state.variables = host_.variables;
  state.edits = host_.edits;
  state.loading = {std::string(host_.loading), host_.loading_due};
}

}  // namespace kithost
