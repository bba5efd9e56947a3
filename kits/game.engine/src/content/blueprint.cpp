#include "blueprint.hpp"

namespace kits::game_engine {

std::optional<std::string> add_free_facts(const kh::Context& context, Facts& facts,
                                          const std::string& root, const std::string& path,
                                          const Node& value) {
  if (value.is_map() && value.size() != 0) {
    for (const auto& [key, member] : value.members()) {
      const std::string inner = std::string(path).append(".").append(key.as_text());
      if (auto bad = add_free_facts(context, facts, root, inner, member)) return bad;
    }
    return std::nullopt;
  }
  const auto bound =
      path.find('/') == std::string::npos ? try_path(context, root + path) : std::nullopt;
  if (!bound) return path;
  // Neither what holds it nor what it holds can stand beside it.
  for (std::size_t end = path.find('.'); end != std::string::npos; end = path.find('.', end + 1)) {
    facts.erase(path.substr(0, end));
  }
  facts.erase(facts.lower_bound(path + "."), facts.lower_bound(path + "/"));
  facts[path] = {*bound, value};
  return std::nullopt;
}

std::optional<Blueprint::Objection> Blueprint::set(const kh::Context& context,
                                                   const TypedPaths& typed,
                                                   const std::string& field, const Node& value) {
  const TypedPaths::Found found = typed.find(field);
  const bool has_it =
      found.component != nullptr && components.contains(found.component->qualified_name());
  if (found.field == nullptr && !has_it) {
    const auto bad = add_free_facts(context, facts, "self.", field, value);
    if (!bad) return std::nullopt;
    return Objection{kh::format("{:?} cannot name a field", *bad),
                     "leave out slashes, and dots that part nothing"};
  }
  if (found.field == nullptr && found.rest.empty() && value.is_map()) {
    for (const auto& [name, member] : value.members()) {
      const std::string inner = std::string(field).append(".").append(name.as_text());
      if (auto objection = set(context, typed, inner, member)) return objection;
    }
    return std::nullopt;
  }
  if (found.field == nullptr && found.rest.empty()) {
    return Objection{kh::format("{} is a component, which cannot be set whole", field),
                     "name one of its fields"};
  }
  if (found.field == nullptr) {
    const auto [message, hint] = lacks(context, *found.component, found.rest);
    return Objection{message, hint};
  }
  if (!found.rest.empty()) {
    return Objection{kh::format("{} is inside a field", field),
                     kh::format("give the whole of {}", found.field->name())};
  }
  if (!found.component->fits(context, *found.field, value)) {
    return Objection{context.api().last_error(), {}, true};
  }
  add(*found.component);
  const std::string path =
      found.component->qualified_name().append(".").append(found.field->name());
  facts[path] = {context.path("self." + path), value, true};
  return std::nullopt;
}

}  // namespace kits::game_engine
