#include "runtime/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/world.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

/// Bare where that is enough to find it.
std::string component_name(const Game& game, std::uint32_t component) {
  const Declaration& declaration = *game.components[component].declaration;
  const bool is_unique =
      game.catalog().search(KH_KIND_COMPONENT, declaration.name).found != nullptr;
  return is_unique ? declaration.name : declaration.qualified_name();
}

void add_paths(const std::string& prefix, const Value& value, std::vector<std::string>& paths) {
  for (const Member& member : value.members()) {
    paths.push_back(prefix + member.key);
    add_paths(prefix + member.key + ".", member.value, paths);
  }
}

Value describe_kits(const World& world) {
  Value kits = Value::map();
  const CellReader reader(world.names, &world.state);
  for (std::size_t kit = 0; kit < world.game.kits.size(); ++kit) {
    const Record& record = world.state.kits[kit].record;
    if (record.type() == nullptr) continue;
    kits.set(world.game.kits[kit].id(), reader.record(*record.type(), record.data()));
  }
  return kits;
}

}  // namespace

Value describe_component(const State& state, const CellReader& reader, kh_entity entity,
                         std::uint32_t component) {
  const std::vector<Field>& fields = state.store.types()[component].record->fields();
  Value described = Value::map();
  for (std::uint32_t index = 0; index < fields.size(); ++index) {
    described.set(fields[index].name,
                  reader.cell(fields[index], state.store.cell(entity, component, index)));
  }
  return described;
}

Value describe_entity(const World& world, kh_entity entity) {
  if (world.state.store.find(entity) == nullptr) return {};
  const State& state = world.state;
  const CellReader reader(world.names, &state);
  const Detail* detail = state.details.find(entity);
  const Table::Key& key = state.store.table_of(entity).key();
  Value components = Value::map();
  for (const std::uint32_t component : key.components) {
    components.set(component_name(world.game, component),
                   describe_component(state, reader, entity, component));
  }
  const bool is_named = detail != nullptr && detail->name != 0;
  return Value::map(
      {{"handle", static_cast<std::int64_t>(entity)},
       {"name", is_named ? Value(world.names.text(detail->name)) : Value()},
       {"scene", key.scene != 0 ? Value(state.store.scenes()[key.scene].id) : Value()},
       {"parent", reader.entity(detail != nullptr ? detail->parent : 0)},
       {"components", components},
       {"fields", detail != nullptr ? canonical(detail->fields) : Value::map()}});
}

Value describe_scenes(const World& world) {
  const State& state = world.state;
  Value scenes = Value::list();
  if (state.has_no_scene()) {
    scenes.push_back(Value::map({{"id", implicit_scene}, {"visible", true}, {"paused", false}}));
  }
  for (const kh_entity entity : state.scene_stack) {
    const Scene& scene = state.store.scenes()[state.store.scene_of(entity)];
    scenes.push_back(Value::map({{"id", scene.id},
                                 {"visible", scene.visible},
                                 {"paused", scene.state == KH_SCENE_PAUSED}}));
  }
  return scenes;
}

Value describe_all_scenes(const World& world) {
  const State& state = world.state;
  constexpr std::array<const char*, 3> states = {"running", "paused", "dormant"};
  const Store& store = state.store;
  std::vector<std::int64_t> counts(store.scenes().size());
  for (const std::uint32_t index : store.ordered()) {
    counts[store.table(index).key().scene] += store.table(index).size();
  }
  std::map<std::string_view, std::size_t> by_id;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (index == 0 || store.scenes()[index].entity != 0)
      by_id.emplace(store.scenes()[index].id, index);
  }
  Value scenes = Value::list();
  for (const auto& [id, index] : by_id) {
    const Scene& scene = store.scenes()[index];
    scenes.push_back(Value::map({{"id", id},
                                 {"state", states.at(scene.state)},
                                 {"visible", scene.visible},
                                 {"entities", counts[index]}}));
  }
  return scenes;
}

Value describe_globals(const World& world) {
  return Value::map(
      {{"variables", canonical(world.state.variables)}, {"kits", describe_kits(world)}});
}

std::string caption_of(const World& world, kh_entity entity) {
  std::string document;
  std::string place;
  const CellReader reader(world.names);
  for (std::uint32_t component = 0; component < world.game.components.size(); ++component) {
    const Declaration& declaration = *world.game.components[component].declaration;
    const std::vector<Field>& fields = declaration.record->fields();
    if (fields.empty() || world.state.store.cell(entity, component, 0) == nullptr) continue;
    const auto read = [&](const Field* field) {
      if (field == nullptr) return Value();
      const auto index = static_cast<std::uint32_t>(field - fields.data());
      return reader.cell(*field, world.state.store.cell(entity, component, index));
    };
    for (const Field& field : fields) {
      if (document.empty() && !field.refers_to.empty()) document = read(&field).as_text();
    }
    const Value& shows = declaration.source["shows"];
    const Value x = read(declaration.record->find(shows["x"].as_text()));
    const Value y = read(declaration.record->find(shows["y"].as_text()));
    if (x.is_number() && y.is_number())
      place = fmt::format("at {:.4g}, {:.4g}", x.as_real(), y.as_real());
  }
  return document + (document.empty() || place.empty() ? "" : " ") + place;
}

Value describe_roster(const World& world, std::string_view scene, std::size_t offset,
                      std::size_t count) {
  const Store& store = world.state.store;
  Value entities = Value::list();
  std::size_t total = 0;
  for (const std::uint32_t index : store.ordered()) {
    const Table& table = store.table(index);
    if (store.scenes()[table.key().scene].id != scene) continue;
    Value components = Value::list();
    for (const std::uint32_t each : table.key().components)
      components.push_back(component_name(world.game, each));
    for (std::size_t row = offset - std::min(offset, total);
         row < table.size() && entities.items().size() < count; ++row) {
      const kh_entity entity = table.entities()[row];
      const Detail* detail = world.state.details.find(entity);
      const bool is_named = detail != nullptr && detail->name != 0;
      entities.push_back(
          Value::map({{"handle", static_cast<std::int64_t>(entity)},
                      {"name", is_named ? Value(world.names.text(detail->name)) : Value()},
                      {"label", caption_of(world, entity)},
                      {"components", components}}));
    }
    total += table.size();
  }
  return Value::map({{"total", static_cast<std::int64_t>(total)}, {"entities", entities}});
}

Value describe_world(const World& world) {
  const State& state = world.state;
  Value entities = Value::list();
  for (const std::uint32_t index : state.store.ordered()) {
    const Table& table = state.store.table(index);
    for (const kh_entity entity : std::span(table.entities(), table.size())) {
      entities.push_back(describe_entity(world, entity));
    }
  }
  Value described = Value::map({{"tick", static_cast<std::int64_t>(state.tick)},
                                {"scenes", describe_scenes(world)},
                                {"variables", canonical(state.variables)},
                                {"kits", describe_kits(world)}});
  described.set("entities", std::move(entities));
  return described;
}

std::vector<std::string> list_paths(const World& world) {
  std::vector<std::string> paths;
  paths.reserve(world.game.state_paths.size());
  for (const auto& [path, field] : world.game.state_paths) paths.push_back(path);
  add_paths("", world.state.variables, paths);
  add_paths("", describe_kits(world), paths);
  for (const auto& [key, entity] : world.state.details.named()) {
    const std::string name(CellReader(world.names, &world.state).entity(entity).as_text());
    const Value described = describe_entity(world, entity);
    paths.push_back(name);
    add_paths(name + ".", described["components"], paths);
    add_paths(name + ".", described["fields"], paths);
  }
  return paths;
}

std::string one_line(const Diagnostics& diagnostics) {
  std::string line;
  for (const Diagnostic& fault : diagnostics.all()) {
    if (fault.severity != Severity::error) continue;
    line += (line.empty() ? "" : "; ") + fault.message;
    if (!fault.hint.empty()) line += " (" + fault.hint + ")";
  }
  return line;
}

std::optional<Value> find_value(World& world, std::string_view path) {
  if (const std::string fault = path_fault(path); !fault.empty())
    throw Error("bad-path", {}, fault);
  return read_path(world, bind_path(*world.authored_game(), path));
}

Value get_value(World& world, std::string_view path) {
  if (std::optional<Value> value = find_value(world, path)) return std::move(*value);
  throw explain_absence(world, path);
}

Error explain_absence(World& world, std::string_view path) {
  return {"no-such-path",
          {},
          "there is nothing at " + quoted(path),
          suggest_path(world, bind_path(*world.authored_game(), path))};
}

}  // namespace kithost
