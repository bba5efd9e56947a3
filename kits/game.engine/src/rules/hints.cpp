// Slips that are no misspelt path: the right name of another kind of thing, or a key that nothing
// uses.

#include <algorithm>
#include <iterator>

#include "vocabulary.hpp"

namespace kits::game_engine {
namespace {

bool is_setting(const kh::Game& game, std::string_view name) {
  const kh::Api& api = game.api();
  const Node unchanged = game.make_map({{name, Value()}});
  return api.check(api.settings->set(api.context, &unchanged.raw()));
}

bool is_config_key(const kh::Game& game, std::string_view path) {
  const kh::Api& api = game.api();
  // A kit's id may have dots.
  for (auto dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    kh_value config{};
    if (api.check(api.content->config(api.context, kh::Text(path.substr(0, dot)).raw(), &config)) &&
        game.node(Value(config))[split_path(path.substr(dot + 1)).front()].exists()) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<std::string> Vocabulary::hint_for_stray(std::string_view path) const {
  const std::string root(path.substr(0, path.find('.')));
  if (root.empty()) return std::nullopt;
  if (locals_.contains(root)) {
    return "a name from `let` or `as` can be read only by the actions after it, in the same rule; "
           "to use it in another value, write a second `let`";
  }
  if (root == "settings" || root == "setting" || is_setting(game_, root)) {
    return "settings differ from user to user, so no rule can read one; a panel can, with "
           "`with: {settings: get_settings}`";
  }
  if (is_config_key(game_, path)) return "for a kit's config, write config." + std::string(path);
  const bool is_archetype = content_.archetypes.contains(name_for(root));
  if (!is_archetype && !tags_.contains(name_for(root))) return std::nullopt;
  return in_quotes(root) + (is_archetype ? " is an archetype" : " is a tag") +
         ", and no instance's id; choose its instances with {" +
         (is_archetype ? "archetype: " : "tag: ") + root + "}, as in `on`, `for_each` or `nearest`";
}

// A kit or a program may read any field, so only what looks like a slip is reported.
void Vocabulary::check_set(const Node& set, Name archetype) const {
  const auto found = content_.archetypes.find(archetype);
  const Blueprint none;
  const Blueprint& base = found != content_.archetypes.end() ? found->second : none;
  for (const auto& [key, value] : set.members()) {
    const std::string_view field = key.as_text();
    const auto overlaps = [&](std::string_view other) {
      return lies_under(field, other) || lies_under(other, field);
    };
    const auto is_declared = [&](const auto& fact) { return overlaps(fact.first); };
    if (field == "state" || content_.typed.find(field).field != nullptr ||
        base.facts.contains(field) || read_.contains(field) ||
        std::ranges::any_of(base.facts, is_declared) || std::ranges::any_of(read_, overlaps)) {
      continue;
    }
    Words known;
    // A field that is read and never given is itself the slip, and has its own error.
    std::ranges::copy_if(read_, std::back_inserter(known), [&](const std::string& path) {
      return any_entitys_.contains(path) || written_.contains(path);
    });
    std::optional<std::string> hint;
    for (const auto& [path, fact] : base.facts) {
      if (!fact.is_typed) known.push_back(path);
    }
    known.insert(known.end(), {"solid", "visible", "talk", "tags"});
    for (const auto& [name, id] : base.components) {
      const Signature component = Signature::of(game_, id);
      known.emplace_back(component.name());
      for (const std::string& inner : component.field_names()) {
        known.push_back(std::string(component.name()) + "." + inner);
        if (inner == field && component.kit() != "game.engine")
          hint = "did you mean " + in_quotes(known.back()) + "?";
      }
    }
    if (std::ranges::count(known, field) != 0) continue;
    if (!hint) hint = near_miss_hint(game_, field, known);
    if (!hint) continue;
    game_.warning(key, "unknown-path",
                  "this makes a new field " + in_quotes(field) + ", which no rule reads", *hint);
  }
}

}  // namespace kits::game_engine
