#include "runtime/structure.hpp"

#include <algorithm>

#include "runtime/world.hpp"
#include "store/misuse.hpp"

namespace kithost {
namespace {

std::uint32_t host_event(const Catalog& catalog, std::string_view name) {
  return catalog.index_of(*catalog.find(KH_KIND_EVENT, host_id, name));
}

template <std::size_t Size>
void scatter(std::byte* column, const std::byte* from, std::size_t stride, std::uint32_t count) {
  for (std::size_t i = 0; i < count; ++i) std::memcpy(column + i * Size, from + i * stride, Size);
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

namespace {

void store_record(const ComponentType& type, void* const* column, std::size_t row,
                  const std::byte* record) {
  for (const auto [offset, size] : type.cells)
    copy_bytes(static_cast<std::byte*>(*column++) + row * size, record + offset, size);
}

void plan_spawn(Store& store, std::uint32_t index, const Binding* bindings,
                std::span<const kh_part> parts) {
  SpawnPlan& plan = store.last_spawn;
  const Table& table = store.table(index);
  plan.table = 0;
  if (table.word_columns() == nullptr || parts.size() > plan.components.size()) return;
  plan.word_count = 0;
  for (plan.part_count = 0; plan.part_count < parts.size(); ++plan.part_count) {
    const std::uint32_t component = bindings[parts[plan.part_count].component].index;
    plan.components[plan.part_count] = component;
    auto column = static_cast<std::size_t>(table.columns_of(component) - table.word_columns());
    for (const auto cell : store.types()[component].cells) {
      if (column >= plan.words.size()) return;
      plan.words[column++] = {plan.part_count, cell.offset};
      ++plan.word_count;
    }
  }
  plan.table = index;
}

}  // namespace

kh_entity Structure::try_spawn_simply(const Binding* bindings, std::span<const kh_part> parts) {
  if (queries_ != 0 || world_.bus.has_lifecycle_listeners()) return 0;
  const SpawnPlan& plan = store_.last_spawn;
  bool is_alike = plan.table != 0 && plan.part_count == parts.size();
  for (std::size_t i = 0; is_alike && i < parts.size(); ++i)
    is_alike = bindings[parts[i].component].index == plan.components[i];
  if (!is_alike) return try_spawn_anew(bindings, parts);

  store_.check_room(1);
  const std::uint32_t index = plan.table;
  Table& table = store_.table(index);
  const std::uint32_t row = table.append(1);
  void* const* column = table.word_columns();
  for (const auto [part, offset] : std::span(plan.words.data(), plan.word_count)) {
    std::memcpy(static_cast<std::uint32_t*>(*column++) + row,
                static_cast<const std::byte*>(parts[part].data) + offset, sizeof(std::uint32_t));
  }
  return table.entities()[row] = store_.create(index, row);
}

[[gnu::noinline]] kh_entity Structure::try_spawn_anew(const Binding* bindings,
                                                      std::span<const kh_part> parts) {
  std::uint32_t index = store_.root(0, false);
  for (const kh_part& part : parts) {
    const Table::Link& link = store_.table(index).link(bindings[part.component].index);
    if (link.columns != nullptr || link.toggled == 0) return 0;
    index = link.toggled;
  }
  Table& table = store_.table(index);
  if (table.key().components.size() != parts.size()) return 0;
  store_.check_room(1);
  const std::uint32_t row = table.append(1);
  const ComponentType* types = store_.types().data();
  for (const kh_part& part : parts) {
    const std::uint32_t component = bindings[part.component].index;
    store_record(types[component], table.columns_of(component), row,
                 static_cast<const std::byte*>(part.data));
  }
  plan_spawn(store_, index, bindings, parts);
  return table.entities()[row] = store_.create(index, row);
}

void Structure::spawn(const kh_spawn& request, std::span<const Part> parts, kh_entity* entities) {
  std::uint32_t scene = scene_index(request.scene);
  if (request.parent != 0) {
    const std::uint32_t parents = store_.table(living(request.parent).table).key().scene;
    if (request.scene == 0) scene = parents;
  }
  if (request.name != 0) {
    checked_name(world_.names, request.name, "an entity");
    check_name_is_free(request.name, store_.scenes()[scene].entity);
    if (request.count > 1) misuse("{} entities cannot share a name", request.count);
  }
  store_.check_room(request.count);

  // When the parts cover every column, whole, no default need be written first.
  bool is_covered = true;
  std::uint32_t index = store_.root(scene, queries_ != 0);
  for (const Part& part : parts) {
    const bool is_new = store_.table(index).columns_of(part.component) == nullptr;
    if (is_new) index = store_.toggled(index, part.component);
    is_covered = is_covered && is_new && part.data != nullptr &&
                 part.size == store_.types()[part.component].size;
  }
  Table& table = store_.table(index);
  const auto count = static_cast<std::uint32_t>(request.count);
  const std::uint32_t first = table.append(count);
  if (is_covered && parts.size() == table.key().components.size()) {
    for (const Part& part : parts) fill(table, first, count, part);
  } else {
    table.fill_defaults(first, count, world_.names);
    for (const Part& part : parts) {
      for (std::uint32_t i = 0; i < count && part.data != nullptr; ++i) {
        overwrite(table, first + i, part.component, part.data + i * part.stride, part.size);
      }
    }
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    entities[i] = table.entities()[first + i] = store_.create(index, first + i);
  }

  if ((request.name | request.parent | queries_) == 0 && !world_.bus.has_lifecycle_listeners())
    return;
  for (const kh_entity entity : std::span(entities, count)) {
    if (request.name != 0) {
      world_.state.details.set_name(entity, store_.scenes()[scene].entity, request.name);
    }
    if (request.parent != 0) world_.state.details.set_parent(entity, request.parent);
    if (queries_ != 0) deferred_.push_back({Deferred::Kind::unstage, 0, entity, 0, nullptr});
    announce(spawned_event_, entity);
    announce_components(entity, 0, index);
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

inline void Structure::fill(Table& table, std::uint32_t first_row, std::uint32_t count,
                            const Part& part) {
  const ComponentType& type = store_.types()[part.component];
  void* const* column = table.columns_of(part.component);
  if (count == 1 && type.is_plain) return store_record(type, column, first_row, part.data);
  for (const auto [offset, size] : type.cells) {
    std::byte* to = static_cast<std::byte*>(*column++) + std::size_t{first_row} * size;
    const std::byte* from = part.data + offset;
    if (size == 4) {
      scatter<4>(to, from, to_size(part.stride), count);
    } else if (size == 8) {
      scatter<8>(to, from, to_size(part.stride), count);
    } else {
      for (std::size_t i = 0; i < count; ++i)
        copy_bytes(to + i * size, from + i * part.stride, size);
    }
  }
  if (type.record->is_plain()) return;
  column = table.columns_of(part.component);
  for (const Field& field : type.record->fields()) {
    auto* cells = static_cast<std::byte*>(*column++);
    for (std::size_t row = first_row; row < first_row + count; ++row) {
      own_cell(field, cells + row * field.size, world_.names);
    }
  }
}

inline void Structure::overwrite(Table& table, std::uint32_t row, std::uint32_t component,
                                 const std::byte* record, std::uint64_t size) {
  const RecordType& type = *store_.types()[component].record;
  if (type.is_plain() && size == type.size() && record != nullptr)
    return store_record(store_.types()[component], table.columns_of(component), row, record);
  // All is copied before anything is freed, since the record may point into the old cells.
  RecordBuffer copy;
  widen(type, copy.bytes, record, size);
  for (const Field& field : type.fields()) own_cell(field, copy.bytes + field.offset, world_.names);
  void* const* column = table.columns_of(component);
  for (const Field& field : type.fields()) {
    std::byte* cell = static_cast<std::byte*>(*column++) + std::size_t{row} * field.size;
    free_cell(field, cell);
    copy_bytes(cell, copy.bytes + field.offset, field.size);
  }
}

bool Structure::despawn(kh_entity entity) {
  if (store_.find(entity) == nullptr) return false;
  check_ordinary(entity, "despawned");
  if (queries_ != 0) {
    deferred_.push_back({Deferred::Kind::despawn, 0, entity, 0, nullptr});
  } else if (world_.state.details.find(entity) == nullptr &&
             !world_.bus.has_lifecycle_listeners()) {
    store_.destroy(entity);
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
  announce_components(entity, store_.find(entity)->table, 0);
  announce(despawned_event_, entity);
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
