#include "typed_paths.hpp"

#include <algorithm>

namespace kits::game_engine {

void TypedPaths::gather(const kh::Game& game) {
  for (const kh::Declaration& state : kh::Declaration::all(game, KH_KIND_STATE)) {
    for (const auto& [field, spec] : state.manifest(game).members()) {
      state_.emplace(std::string(state.kit()).append(".").append(field.as_text()), spec);
      if (spec["path"].is_text()) state_.emplace(spec["path"].as_text(), spec);
    }
  }
  for (const kh::Declaration& each : kh::Declaration::all(game, KH_KIND_COMPONENT)) {
    const std::string name = each.qualified_name();
    add_component(game, Signature::find(game, KH_KIND_COMPONENT, name).value());
  }
}

void TypedPaths::add_component(const kh::Game& game, const Signature& component) {
  const std::size_t index = components_.size();
  components_.push_back(component);
  Words spellings = {component.qualified_name()};
  if (Signature::find(game, KH_KIND_COMPONENT, component.name())) {
    spellings.emplace_back(component.name());
  }
  for (const std::string& name : spellings) {
    fields_.try_emplace(name, Target{index, nullptr});
    for (const kh::FieldInfo& field : component.fields()) {
      fields_[std::string(name).append(".").append(field.name())] = {index, &field};
    }
  }
  for (const kh::FieldInfo& field : component.fields()) {
    const Node path = component.manifest(game)["fields"][field.name()]["path"];
    if (path.is_text()) fields_[std::string(path.as_text())] = {index, &field};
  }
}

TypedPaths::Found TypedPaths::find(std::string_view field) const {
  for (std::size_t end = field.size(); end != 0 && end != std::string_view::npos;
       end = field.rfind('.', end - 1)) {
    if (const auto found = fields_.find(field.substr(0, end)); found != fields_.end()) {
      return {&components_[found->second.component], found->second.field,
              field.substr(std::min(end + 1, field.size()))};
    }
  }
  return {};
}

Words TypedPaths::former_paths(const kh::Context& context, std::string_view path) const {
  const Found found = find(path);
  if (found.component == nullptr) return {};
  const Node manifest = found.component->manifest(context);
  const std::string_view field = found.field != nullptr ? found.field->name() : "";
  Words paths;
  for (const std::string_view component :
       {found.component->name(), manifest["renamedFrom"].as_text()}) {
    if (component.empty()) continue;
    const std::string whole = std::string(found.component->kit()).append(".").append(component);
    if (found.field == nullptr) paths.push_back(whole);
    for (const std::string_view name :
         {field, manifest["fields"][field]["renamedFrom"].as_text()}) {
      if (!name.empty()) paths.push_back(std::string(whole).append(".").append(name));
    }
  }
  return paths;
}

bool TypedPaths::is_state(std::string_view path) const {
  return std::ranges::any_of(state_,
                             [&](const auto& known) { return lies_under(path, known.first); });
}

bool TypedPaths::begins_state(std::string_view root) const {
  return std::ranges::any_of(state_,
                             [&](const auto& known) { return lies_under(known.first, root); });
}

Node TypedPaths::entry_at(const kh::Context& context, std::string_view path) const {
  if (const auto state = state_.find(path); state != state_.end()) return state->second;
  const Found found = find(path.substr(path.find('.') + 1));
  if (found.field == nullptr || !found.rest.empty()) return {};
  return found.component->manifest(context)["fields"][found.field->name()];
}

Words TypedPaths::state_paths() const {
  Words paths;
  for (const auto& [path, entry] : state_) paths.push_back(path);
  return paths;
}

Words TypedPaths::field_paths() const {
  Words paths;
  for (const auto& [path, target] : fields_) {
    if (target.field != nullptr) paths.push_back(path);
  }
  return paths;
}

}  // namespace kits::game_engine
