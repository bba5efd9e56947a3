#include "runtime/selection.hpp"

#include <algorithm>

#include "runtime/inspection.hpp"
#include "runtime/world.hpp"

namespace kithost {
namespace {

std::uint32_t component_named(const Catalog& catalog, std::string_view name) {
  const Lookup lookup = catalog.resolve(KH_KIND_COMPONENT, name);
  if (lookup.found == nullptr) throw Error(lookup.code, {}, lookup.message, lookup.hint);
  return catalog.index_of(*lookup.found);
}

std::uint32_t scene_named(const Store& store, const std::string& id) {
  const std::uint32_t scene = store.scene_named(id);
  if (scene != 0 || id.empty()) return scene;
  std::vector<std::string> ids;
  for (const Scene& each : store.scenes()) {
    if (each.entity != 0) ids.push_back(each.id);
  }
  throw Error("unknown-scene", {}, "there is no scene " + quoted(id), suggest(id, ids));
}

}  // namespace

std::vector<const Table*> select_tables(const World& world, const EntityFilter& filter) {
  const Store& store = world.state.store;
  const std::uint32_t scene = scene_named(store, filter.scene);
  std::vector<std::uint32_t> components;
  components.reserve(filter.components.size());
  for (const std::string& name : filter.components)
    components.push_back(component_named(world.game.catalog(), name));

  std::vector<const Table*> tables;
  for (const std::uint32_t index : scene != 0 ? store.tables_in(scene) : store.ordered()) {
    const Table& table = store.table(index);
    const auto is_there = [&](std::uint32_t component) {
      return table.columns_of(component) != nullptr;
    };
    if (table.size() != 0 && std::ranges::all_of(components, is_there) &&
        (!filter.running_only || store.scenes()[table.key().scene].state == KH_SCENE_RUNNING)) {
      tables.push_back(&table);
    }
  }
  return tables;
}

Value select_entities(const World& world, const EntityFilter& filter) {
  Value entities = Value::list();
  for (const Table* table : select_tables(world, filter)) {
    for (const kh_entity entity : std::span(table->entities(), table->size())) {
      entities.push_back(describe_entity(world, entity));
    }
  }
  return entities;
}

Columns select_columns(const World& world, std::string_view component, EntityFilter filter) {
  const std::uint32_t index = component_named(world.game.catalog(), component);
  filter.components.emplace_back(component);
  const std::vector<const Table*> tables = select_tables(world, filter);

  Columns selected;
  for (const Table* table : tables) {
    selected.entities.insert(selected.entities.end(), table->entities(),
                             table->entities() + table->size());
  }
  const CellReader reader(world.names, &world.state);
  for (const Field& field : world.game.components[index].record->fields()) {
    const bool is_packed = !owns_memory(field.type) && field.type != KH_TYPE_NAME;
    Columns::Column column{field.name, field.type, {}, is_packed ? Value() : Value::list()};
    if (is_packed) column.cells.reserve(selected.entities.size() * field.size);
    for (const Table* table : tables) {
      const auto* first =
          static_cast<const std::byte*>(table->columns_of(index)[selected.columns.size()]);
      const std::byte* end = first + std::size_t{table->size()} * field.size;
      if (is_packed) column.cells.insert(column.cells.end(), first, end);
      for (; !is_packed && first != end; first += field.size)
        column.values.push_back(reader.cell(field, first));
    }
    selected.columns.push_back(std::move(column));
  }
  return selected;
}

}  // namespace kithost
