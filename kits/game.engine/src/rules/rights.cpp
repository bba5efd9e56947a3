// What a plugin's rule reaches through the engine's own verbs, which must be moddable in its turn.

#include "compiler.hpp"

namespace kits::game_engine {

// The host judges an edit again as it is made, so its target may be worked out in play.
void Compiler::check_rights(std::string_view verb, const Node& action,
                            const Arguments& arguments) const {
  const auto given = [&](std::string_view name) {
    const auto found = arguments.find(name);
    return found != arguments.end() ? found->second : Node();
  };
  if (verb == "set_component") {
    permit_named(action, KH_KIND_COMPONENT, given("component"));
  } else if (verb == "patch_data" || verb == "add_data" || verb == "remove_data") {
    const std::string_view target = given("target").as_text();
    if (!target.starts_with("config/")) game_.permit(action, KH_KIND_CONTENT, target);
    for (const std::string& key : keys_of(given("merge"))) {
      if (target.starts_with("config/"))
        game_.permit(action, KH_KIND_CONTENT, std::string(target) + "/" + key);
    }
  } else if (verb == "set_config") {
    for (const std::string& key : keys_of(given("config"))) {
      game_.permit(action, KH_KIND_CONTENT,
                   "config/" + std::string(given("kit").as_text()) + "/" + key);
    }
  }
}

void Compiler::permit_named(const Node& action, kh_kind kind, const Node& name) const {
  if (!game_.author(action)) return;
  if (!is_expression(name)) {
    game_.permit(action, kind, name.as_text());
    return;
  }
  game_.error(game_.author(name) ? name : action, codes::not_moddable,
              "a plugin's rule must name this outright, so that it can be checked");
}

void Compiler::permit_write(const Node& action, const Reference& path) const {
  if (!game_.author(action)) return;
  if (path.root == Reference::Root::path) {
    const std::string root = split_path(path.text).front();
    if (path.owner || shared_.content.typed.begins_state(root))
      game_.permit(action, KH_KIND_STATE, path.text);
    return;
  }
  // Any key of what a local holds may lead to an entity.
  const std::size_t starts = path.root == Reference::Root::local ? path.keys.size() : 1;
  for (std::size_t first = 0; first < starts; ++first) {
    std::string tail = "self";
    for (std::size_t index = first; index < path.keys.size(); ++index)
      tail.append(".").append(path.keys[index]);
    game_.permit(action, KH_KIND_STATE, tail);
  }
}

}  // namespace kits::game_engine
