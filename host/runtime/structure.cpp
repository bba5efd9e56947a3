#include "runtime/structure.hpp"

#include <algorithm>

#include "runtime/world.hpp"
#include "store/misuse.hpp"

namespace kithost {
namespace {

std::uint32_t host_event(const Catalog& catalog, std::string_view name) {
  return catalog.index_of(*catalog.find(KH_KIND_EVENT, host_id, name));
}

/// Into cells that own nothing. They borrow what the record points at.
[[gnu::always_inline]] inline void store_record(const ComponentType& type, void* const* column,
                                                std::size_t row, const std::byte* record) {
  for (const ComponentType::Cell each : type.cells) {
    with_cell_size(each.size, [&, cells = static_cast<std::byte*>(*column++)](auto size) {
      std::memcpy(cells + row * size, record + each.offset, size);
    });
  }
}

void store_records(const ComponentType& type, void* const* column, std::size_t first_row,
                   std::size_t count, const Part& part) {
  const std::size_t stride = to_size(part.stride);
  for (const ComponentType::Cell each : type.cells) {
    with_cell_size(each.size, [&, cells = static_cast<std::byte*>(*column++)](auto size) {
      std::byte* to = cells + first_row * size;
      const std::byte* from = part.data + each.offset;
      for (std::size_t i = 0; i < count; ++i) std::memcpy(to + i * size, from + i * stride, size);
    });
  }
}

inline void own_field(const Field& field, std::byte* cell, const Names& names) {
  if (!is_empty_list(field, cell)) return own_cell(field, cell, names);
  const kh_list empty{nullptr, 0, field.item->size()};
  std::memcpy(cell, &empty, sizeof empty);
}

inline void own_row(const ComponentType& type, void* const* columns, std::size_t row,
                    const Names& names) {
  for (const auto [field, index] : type.owners)
    own_field(*field, static_cast<std::byte*>(columns[index]) + row * field->size, names);
}

}  // namespace

const std::string& checked_name(const Names& names, kh_name name, const char* what) {
  const std::string* text = names.find(name);
  if (text == nullptr) misuse("the name of {} must come from `intern`", what);
  if (text->empty() || text->find_first_of("./") != std::string::npos || *text == "self" ||
      *text == "world") {
    misuse("{} cannot name {}, since paths would misread it", quoted(*text), what);
  }
  return *text;
}

Structure::Structure(World& world)
    : world_(world),
      store_(world.state.store),
      spawned_event_(host_event(world.game.catalog(), "entity-spawned")),
      despawned_event_(host_event(world.game.catalog(), "entity-despawned")) {}

void Structure::spawn(const kh_spawn& request, std::span<const Part> parts, kh_entity* entities) {
  std::uint32_t scene = scene_index(request.scene);
  const bool has_details = (request.name | request.parent) != 0;
  if (has_details) scene = check_place(request, scene);
  store_.check_room(request.count);

  const ComponentType* types = store_.types().data();
  std::uint32_t index = store_.root(scene, queries_ != 0);
  std::size_t whole_parts = 0;
  for (const Part& part : parts) {
    if (store_.table(index).columns_of(part.component) != nullptr) continue;
    index = store_.toggled(index, part.component);
    if (part.data != nullptr && part.size == types[part.component].size) ++whole_parts;
  }
  Table& table = store_.table(index);
  const auto count = static_cast<std::uint32_t>(request.count);
  const std::uint32_t first = table.append(count);
  // The usual spawn is of one entity, with a whole record for each of its components.
  if (count == 1 && whole_parts == parts.size() && whole_parts == table.key().components.size()) {
    for (const Part& part : parts) {
      void* const* columns = table.columns_of(part.component);
      store_record(types[part.component], columns, first, part.data);
      own_row(types[part.component], columns, first, world_.names);
    }
  } else {
    fill(table, first, count, parts);
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    entities[i] = table.entities()[first + i] = store_.create(index, first + i);
  }
  if (has_details || queries_ != 0 || world_.bus.has_lifecycle_listeners())
    introduce(request, index, entities);
}

[[gnu::noinline]] std::uint32_t Structure::check_place(const kh_spawn& request,
                                                       std::uint32_t scene) const {
  if (request.parent != 0) {
    const std::uint32_t parents = store_.table(living(request.parent).table).key().scene;
    if (request.scene == 0) scene = parents;
  }
  if (request.name != 0) {
    checked_name(world_.names, request.name, "an entity");
    check_name_is_free(request.name, store_.scenes()[scene].entity);
    if (request.count > 1) misuse("{} entities cannot share a name", request.count);
  }
  return scene;
}

[[gnu::noinline]] void Structure::fill(Table& table, std::uint32_t first_row, std::uint32_t count,
                                       std::span<const Part> parts) {
  for (const std::uint32_t component : table.key().components) {
    const ComponentType& type = store_.types()[component];
    const Part* given = nullptr;  // Of several, the last counts.
    for (const Part& part : parts) {
      if (part.component == component && part.data != nullptr) given = &part;
    }
    if (given != nullptr && given->size == type.size) {
      void* const* columns = table.columns_of(component);
      store_records(type, columns, first_row, count, *given);
      for (std::uint32_t i = 0; i < count && !type.is_plain; ++i)
        own_row(type, columns, first_row + i, world_.names);
      continue;
    }
    table.fill_defaults(component, first_row, count, world_.names);
    for (std::uint32_t i = 0; i < count && given != nullptr; ++i)
      overwrite(table, first_row + i, component, given->data + i * given->stride, given->size);
  }
}

[[gnu::noinline]] void Structure::introduce(const kh_spawn& request, std::uint32_t table,
                                            const kh_entity* entities) {
  Details& details = world_.state.details;
  for (const kh_entity entity : std::span(entities, to_size(request.count))) {
    if (request.name != 0)
      details.set_name(entity, world_.state.scene_entity_of(entity), request.name);
    if (request.parent != 0) details.set_parent(entity, request.parent);
    if (queries_ != 0) deferred_.push_back({Deferred::Kind::unstage, 0, entity, 0, nullptr});
    announce(spawned_event_, entity);
    announce_components(entity, 0, table);
  }
}

kh_entity Structure::spawn_bare(std::uint32_t scene) {
  const std::uint32_t index = store_.root(scene, queries_ != 0);
  const std::uint32_t row = store_.table(index).append(1);
  const kh_entity entity = store_.table(index).entities()[row] = store_.create(index, row);
  if (queries_ != 0) deferred_.push_back({Deferred::Kind::unstage, 0, entity, 0, nullptr});
  announce(spawned_event_, entity);
  return entity;
}

void Structure::overwrite(Table& table, std::uint32_t row, std::uint32_t component,
                          const std::byte* record, std::uint64_t size) {
  const ComponentType& type = store_.types()[component];
  void* const* columns = table.columns_of(component);
  // All is copied before anything is freed, since the record may point into the old cells.
  RecordBuffer copy;
  widen(*type.record, copy.bytes, record, size);
  for (const ComponentType::Owner& owner : type.owners)
    own_field(*owner.field, copy.bytes + owner.field->offset, world_.names);
  for (const auto [field, index] : type.owners)
    free_cell(*field, static_cast<std::byte*>(columns[index]) + std::size_t{row} * field->size);
  store_record(type, columns, row, copy.bytes);
}

bool Structure::despawn(kh_entity entity) {
  if (store_.find(entity) == nullptr) return false;
  check_ordinary(entity, "despawned");
  if (queries_ != 0) {
    deferred_.push_back({Deferred::Kind::despawn, 0, entity, 0, nullptr});
  } else if (world_.state.details.find(entity) == nullptr) {
    destroy(entity);
  } else {
    despawn_now(entity);
  }
  return true;
}

void Structure::despawn_now(kh_entity entity) {
  world_.state.details.list_family(entity, family_);
  for (auto member = family_.rbegin(); member != family_.rend(); ++member) destroy(*member);
}

void Structure::destroy(kh_entity entity) {
  if (world_.bus.has_lifecycle_listeners()) {
    announce_components(entity, store_.find(entity)->table, 0);
    announce(despawned_event_, entity);
  }
  if (world_.state.details.find(entity) != nullptr) {
    world_.state.details.erase(entity, world_.state.scene_entity_of(entity));
  }
  store_.destroy(entity);
}

void Structure::add(kh_entity entity, std::uint32_t component, const void* record,
                    std::uint64_t size) {
  const Slot& slot = living(entity);
  const bool has_it = store_.table(slot.table).columns_of(component) != nullptr;
  if (must_defer(slot)) {
    // Queued even when it has the component, so that it follows any deferred removal.
    const RecordType& type = *store_.types()[component].record;
    std::byte* copy = world_.runtime.arena.allocate(type.size());
    widen(type, copy, record, size);
    keep_record(type, copy, world_.runtime.arena);
    deferred_.push_back({Deferred::Kind::add, component, entity, 0, copy});
    return;
  }
  if (!has_it) move(entity, slot.table, store_.toggled(slot.table, component));
  Table& table = store_.table(slot.table);
  table.touch(slot.row);
  const ComponentType& type = store_.types()[component];
  const auto* bytes = static_cast<const std::byte*>(record);
  if (type.is_plain && size == type.size && bytes != nullptr) [[likely]]
    return store_record(type, table.columns_of(component), slot.row, bytes);
  overwrite(table, slot.row, component, bytes, size);
}

bool Structure::remove(kh_entity entity, std::uint32_t component) {
  const Slot* slot = store_.find(entity);
  if (slot == nullptr) return false;
  const bool has_it = store_.table(slot->table).columns_of(component) != nullptr;
  if (must_defer(*slot)) {
    deferred_.push_back({Deferred::Kind::remove, component, entity, 0, nullptr});
  } else if (has_it) {
    move(entity, slot->table, store_.toggled(slot->table, component));
  }
  return has_it;
}

inline void Structure::move(kh_entity entity, std::uint32_t from, std::uint32_t to) {
  if (world_.bus.has_lifecycle_listeners()) announce_components(entity, from, to);
  store_.move(entity, to, world_.names);
}

void Structure::set_name(kh_entity entity, kh_name name) {
  const kh_entity scene = store_.scenes()[store_.table(living(entity).table).key().scene].entity;
  if (entity == KH_WORLD_ENTITY) misuse("the world cannot be renamed");
  const Detail* detail = world_.state.details.find(entity);
  if (name == (detail != nullptr ? detail->name : 0)) return;
  if (name != 0) {
    checked_name(world_.names, name, "an entity");
    check_name_is_free(name, scene);
  }
  world_.state.details.set_name(entity, scene, name);
  store_.touch(entity);
}

void Structure::set_parent(kh_entity entity, kh_entity parent) {
  static_cast<void>(living(entity));
  check_ordinary(entity, "given a parent");
  if (parent != 0) static_cast<void>(living(parent));
  Details& details = world_.state.details;
  const bool has_children =
      details.find(entity) != nullptr && details.find(entity)->first_child != 0;
  for (kh_entity ancestor = parent; ancestor != 0;) {
    if (ancestor == entity) misuse("entity {} would be its own ancestor", entity);
    const Detail* detail = has_children ? details.find(ancestor) : nullptr;
    ancestor = detail != nullptr ? detail->parent : 0;
  }
  details.set_parent(entity, parent);
}

void Structure::set_scene(kh_entity entity, kh_entity scene) {
  static_cast<void>(living(entity));
  check_ordinary(entity, "moved to another scene");
  const std::uint32_t target = scene_index(scene);
  if (target == 0) scene = 0;
  if (queries_ != 0) {
    deferred_.push_back({Deferred::Kind::set_scene, 0, entity, scene, nullptr});
    return;
  }
  Details& details = world_.state.details;
  details.list_family(entity, family_);
  std::erase_if(family_, [&](kh_entity member) { return store_.scene_of(member) == target; });
  std::vector<kh_name> arriving;
  for (const kh_entity member : family_) {
    const Detail* detail = details.find(member);
    if (detail == nullptr || detail->name == 0) continue;
    check_name_is_free(detail->name, scene);
    if (std::ranges::find(arriving, detail->name) != arriving.end()) {
      misuse("two of the entities that would move are named {}",
             quoted(world_.names.text(detail->name)));
    }
    arriving.push_back(detail->name);
  }
  for (const kh_entity member : family_) {
    if (const Detail* detail = details.find(member)) {
      const kh_name name = detail->name;
      details.set_name(member, world_.state.scene_entity_of(member), 0);
      details.set_name(member, scene, name);
    }
    store_.move(member, store_.table_for({target, false, store_.table_of(member).key().components}),
                world_.names);
  }
  world_.note_scene_change();
}

void Structure::apply(const Deferred& change) {
  const Slot* slot = store_.find(change.entity);
  if (slot == nullptr) return;
  switch (change.kind) {
    case Deferred::Kind::despawn: despawn(change.entity); break;
    case Deferred::Kind::remove: remove(change.entity, change.component); break;
    case Deferred::Kind::set_scene: set_scene(change.entity, change.scene); break;
    case Deferred::Kind::add:
      add(change.entity, change.component, change.record,
          store_.types()[change.component].record->size());
      break;
    case Deferred::Kind::unstage: {
      const Table& staged = store_.table(slot->table);
      if (!staged.key().is_staged) break;  // It went with a parent that changed scene.
      std::uint32_t target = staged.unstaged;
      if (target == 0)
        target = store_.table_for({staged.key().scene, false, staged.key().components});
      store_.table(slot->table).unstaged = target;
      store_.move(change.entity, target, world_.names);
      break;
    }
  }
}

void Structure::apply_deferred() {
  try {
    for (const Deferred& change : deferred_) apply(change);
    deferred_.clear();
  } catch (const Misuse& fault) {
    world_.runtime.fail(
        fmt::format("a change that waited for its query cannot be made: {}", fault.what()));
    throw Stopped();
  }
}

inline const Slot& Structure::living(kh_entity entity) const {
  const Slot* slot = store_.find(entity);
  if (slot == nullptr) misuse("entity {} is not alive", entity);
  return *slot;
}

inline std::uint32_t Structure::scene_index(kh_entity scene) const {
  if (scene == 0 || scene == KH_WORLD_ENTITY) return 0;
  const std::uint32_t index = store_.scene_with_entity(scene);
  if (index == 0) misuse("entity {} is not a scene", scene);
  return index;
}

inline void Structure::check_ordinary(kh_entity entity, const char* deed) const {
  if (entity == KH_WORLD_ENTITY) misuse("the world cannot be {}", deed);
  if (world_.state.scene_entity_of(entity) == entity)
    misuse("a scene's own entity cannot be {}", deed);
}

void Structure::check_name_is_free(kh_name name, kh_entity scene) const {
  if (!world_.state.details.named().contains({name, scene})) return;
  misuse("there is an entity named {} in that scene already", quoted(world_.names.text(name)));
}

void Structure::announce(std::uint32_t event, kh_entity entity) {
  if (!world_.bus.has_listeners(event)) return;
  try {
    world_.bus.emit(event, &entity, sizeof entity);
  } catch (const Misuse& full) {
    // The change is half made, so this cannot be answered as a mere misuse.
    world_.runtime.fail(full.what());
    throw Stopped();
  }
}

void Structure::announce_components(kh_entity entity, std::uint32_t from, std::uint32_t to) {
  const Table& before = store_.table(from);
  const Table& after = store_.table(to);
  for (const std::uint32_t component : before.key().components) {
    if (after.columns_of(component) == nullptr)
      announce(store_.types()[component].removed_event, entity);
  }
  for (const std::uint32_t component : after.key().components) {
    if (before.columns_of(component) == nullptr)
      announce(store_.types()[component].added_event, entity);
  }
}

}  // namespace kithost
