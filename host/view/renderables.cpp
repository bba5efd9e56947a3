#include "view/renderables.hpp"

#include <algorithm>
#include <charconv>

#include "manifest/shows.hpp"
#include "store/conversion.hpp"
#include "store/values.hpp"
#include "view/view.hpp"

namespace kithost {
namespace {

bool is_empty(const Value& value) {
  return value.is_null() || (value.is_text() && value.as_text().empty());
}

bool is_true(const Value& value) {
  return value.as_bool() || value.as_real() != 0 || !value.as_text().empty() ||
         !value.items().empty() || !value.members().empty();
}

const Value* step_into(const Value& parent, const Value& key) {
  const std::string word = key.is_text() ? std::string(key.as_text()) : to_json(key);
  if (!parent.is_list()) return parent.find(word);
  const auto items = parent.items();
  const auto named = std::ranges::find_if(items, [&](const Value& item) {
    return item["id"] == Value(word) || item["name"] == Value(word);
  });
  if (named != items.end()) return &*named;
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
  const bool is_index = error == std::errc() && end == word.data() + word.size();
  return is_index && index < items.size() ? &items[index] : nullptr;
}

Value path_of(kh_entity handle) { return Value::list({"things", std::to_string(handle)}); }

void add_removal(kh_entity handle, Value* changes) {
  if (changes != nullptr) changes->push_back(Value::list()).push_back(path_of(handle));
}

}  // namespace

Renderables::Renderables(const Game& game) {
  const Catalog& catalog = game.catalog();
  for (const LoadedKit& kit : game.kits) {
    for (const std::uint32_t component : kit.components) {
      const Declaration& declaration = *game.components[component].declaration;
      std::vector<Mention> fields;
      for (const Member& role : declaration.source["shows"].members())
        list_look_fields(role.value, fields);
      if (declaration.source["shows"].members().empty()) continue;
      Shown& shown = shown_.emplace_back(Shown{component, &declaration, {}});
      for (const auto& [name, location] : fields) {
        const std::size_t dot = name.rfind('.');
        const Declaration* owner =
            dot == std::string::npos
                ? &declaration
                : catalog.search(KH_KIND_COMPONENT, name.substr(0, dot), kit.manifest).found;
        const Field* field = owner != nullptr ? owner->record->find(name.substr(dot + 1)) : nullptr;
        if (field == nullptr) continue;
        const auto index = static_cast<std::uint32_t>(field - owner->record->fields().data());
        shown.cells.emplace(name, ShownCell{catalog.index_of(*owner), index, field});
      }
    }
  }
}

void Renderables::update(const World& world, Value* changes) {
  const Store& store = world.state.store;
  const auto is_visible = [&](const Table& table) {
    return store.scenes()[table.key().scene].visible;
  };
  ++round_;
  for (std::uint32_t index = 0; index < watches_.size(); ++index) {
    std::optional<TableWatch>& watch = watches_[index];
    if (!watch || (watch->is_of(store.table(index)) && is_visible(store.table(index)))) continue;
    departed_.insert(departed_.end(), watch->entities().begin(), watch->entities().end());
    watch.reset();
  }
  for (const std::uint32_t index : store.ordered()) {
    const Table& table = store.table(index);
    const auto is_on_it = [&](const Shown& shown) {
      return table.columns_of(shown.component) != nullptr;
    };
    if (!is_visible(table) || std::ranges::none_of(shown_, is_on_it)) continue;
    if (index >= watches_.size()) watches_.resize(index + 1);
    std::optional<TableWatch>& watch = watches_[index];
    if (!watch) watch.emplace(table, cells_shown_in(table));
    watch->look(table, world.state.details, changed_rows_, departed_);
    for (const std::uint32_t row : changed_rows_)
      update_thing(world, table, table.entities()[row], changes);
  }
  remove_departed(changes);
}

std::vector<ShownCell> Renderables::cells_shown_in(const Table& table) const {
  std::vector<ShownCell> cells;
  for (const Shown& shown : shown_) {
    if (table.columns_of(shown.component) == nullptr) continue;
    for (const auto& [name, cell] : shown.cells) {
      if (table.columns_of(cell.component) != nullptr && std::ranges::count(cells, cell) == 0)
        cells.push_back(cell);
    }
  }
  return cells;
}

void Renderables::update_thing(const World& world, const Table& table, kh_entity entity,
                               Value* changes) {
  if (index_of(entity) >= renderables_.size()) renderables_.resize(index_of(entity) + 1);
  Thing& thing = renderables_[index_of(entity)];
  Value roles = describe(world, table, entity);
  if (thing.handle == 0) ++count_;
  if (thing.handle != 0 && thing.handle != entity) add_removal(thing.handle, changes);
  if (changes != nullptr) {
    add_changes(thing.handle == entity ? thing.roles : Value(), roles, *changes, path_of(entity));
  }
  thing = {entity, round_, std::move(roles)};
}

// One that only went to another row has been described there.
void Renderables::remove_departed(Value* changes) {
  std::ranges::sort(departed_, {}, index_of);
  for (const kh_entity entity : departed_) {
    Thing& thing = renderables_[index_of(entity)];
    if (thing.handle != entity || thing.round == round_) continue;
    add_removal(entity, changes);
    thing = {};
    --count_;
  }
  departed_.clear();
}

Value Renderables::describe(const World& world, const Table& table, kh_entity entity) const {
  Value roles = Value::map();
  for (const Shown& shown : shown_) {
    if (table.columns_of(shown.component) == nullptr) continue;
    for (const Member& role : shown.declaration->source["shows"].members()) {
      const Value value = evaluate(world, shown, role.value, entity);
      if (!is_empty(value)) roles.set(role.key, canonical(value));
    }
  }
  const Detail* detail = world.state.details.find(entity);
  if (detail != nullptr && detail->name != 0) roles.set("name", world.names.text(detail->name));
  if (table.key().scene != 0) roles.set("scene", world.state.store.scenes()[table.key().scene].id);
  return roles;
}

Value Renderables::evaluate(const World& world, const Shown& shown, const Value& look,
                            kh_entity entity) {
  const auto read = [&](std::string_view name) {
    const auto found = shown.cells.find(name);
    if (found == shown.cells.end()) return Value();
    const ShownCell& cell = found->second;
    const std::byte* bytes = world.state.store.cell(entity, cell.component, cell.index);
    return bytes != nullptr ? CellReader(world.names).cell(*cell.field, bytes) : Value();
  };
  if (look["if"].is_text()) {
    std::vector<Mention> fields;
    list_look_fields(look, fields);
    return evaluate(world, shown, look[is_true(read(fields.front().name)) ? "then" : "else"],
                    entity);
  }
  if (!look.is_text()) return look["value"];

  const std::vector<LookStep> steps = parse_look_path(look.as_text());
  Value first = read(steps.front().text);
  if (steps.size() == 1 || first.is_null()) return first;
  const Value* value = &first;
  const ShownCell& cell = shown.cells.find(steps.front().text)->second;
  if (!cell.field->refers_to.empty()) {
    const Project& project = world.game.project;
    const Manifest* owner =
        project.catalog.manifest(world.game.components[cell.component].declaration->kit);
    const Declaration* kind =
        project.catalog.search(KH_KIND_CONTENT, cell.field->refers_to, owner).found;
    value = kind != nullptr
                ? project.documents[project.catalog.index_of(*kind)].find(first.as_text())
                : nullptr;
  }
  for (auto step = steps.begin() + 1; value != nullptr && step != steps.end(); ++step) {
    value = step_into(*value, step->is_field ? read(step->text) : Value(step->text));
  }
  return value != nullptr ? *value : Value();
}

Value Renderables::whole() const {
  std::vector<Member> members;
  members.reserve(count_);
  for (const Thing& thing : renderables_) {
    if (thing.handle == 0) continue;
    members.push_back({std::to_string(thing.handle),
                       thing.roles,
                       {},
                       static_cast<std::uint32_t>(members.size())});
  }
  return Value::map_of(std::move(members));
}

}  // namespace kithost
