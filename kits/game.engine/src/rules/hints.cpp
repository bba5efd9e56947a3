// Slips that are no misspelt path: the right name of another kind of thing, or a key that nothing
// uses.

#include <algorithm>

#include "vocabulary.hpp"

namespace kits::game_engine {
namespace {

bool is_setting(const kh::Game& game, std::string_view name) {
  const kh::Api& api = game.api();
  const Node unchanged = game.make_map({{name, Value()}});
  return api.check(api.settings->set(api.context, &unchanged.raw()));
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
  const Words parts = split_path(path);
  if (const auto [config, used] = find_config(game_, parts);
      used < parts.size() && config[parts[used]].exists())
    return kh::format("for a kit's config, write config.{}", path);
  const bool is_archetype = content_.archetypes.contains(name_for(root));
  if (!is_archetype && !tags_.contains(root)) return std::nullopt;
  return kh::format(
      "{:?}{}, and no instance's id; choose its instances with {{{}{}}}, as in `on`, `for_each` or "
      "`nearest`",
      root, is_archetype ? " is an archetype" : " is a tag",
      is_archetype ? "archetype: " : "tag: ", root);
}

// A kit or a program may read any field, so only what looks like a slip is reported.
void Vocabulary::check_set(const Node& set, Name archetype) const {
  const auto found = content_.archetypes.find(archetype);
  const Blueprint none;
  const Blueprint& base = found != content_.archetypes.end() ? found->second : none;
  for (const auto& [key, value] : set.members()) {
    const std::string_view field = key.as_text();
    if (field == "state" || content_.typed.find(field).field != nullptr ||
        has_path(base.facts, field) || has_path(read_, field)) {
      continue;
    }
    Words known = shortlist(field, read_);
    // A field that is read and never given is itself the slip, and has its own error.
    std::erase_if(known, [&](const std::string& path) {
      return !any_entitys_.contains(path) && !written_.contains(path);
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
          hint = kh::format("did you mean {:?}?", known.back());
      }
    }
    if (std::ranges::count(known, field) != 0) continue;
    if (!hint) hint = near_miss_hint(game_, field, known);
    if (!hint) continue;
    game_.warning(key, codes::unknown_path,
                  kh::format("this makes a new field {:?}, which no rule reads", field), *hint);
  }
}

}  // namespace kits::game_engine
