// The actions that are part of the language, and no kit's verb.

#include <algorithm>

#include "../content/blueprint_reader.hpp"
#include "compiler.hpp"

namespace kits::game_engine {

std::optional<Action> Compiler::keyword(const Node& source) {
  // A kit's own verb of such a name comes first, since its games are older than the word.
  const auto is = [&](const char* word) {
    return (source[word].exists() || source.as_text() == word) &&
           !Signature::find(game_, KH_KIND_VERB, word);
  };
  Action made;
  made.source = source;
  if (is("let")) {
    check_keys(game_, source, "let", {"let"});
    let(made, source["let"]);
  } else if (is("try")) {
    check_keys(game_, source, "try", {"try", "else", "as"});
    made.kind = Action::Kind::attempt;
    const std::size_t delays_before = delays_;
    made.then = block(source["try"].items());
    if (delays_ != delays_before) {
      game_.error(source["try"], codes::not_allowed, "a `try` cannot guard actions that wait",
                  "put the `delay` first, and the `try` after it");
    }
    if (source["as"].exists()) made.slot = named_local(source["as"]);
    made.otherwise = block(source["else"].items());
  } else if (is("return")) {
    if (source.is_map()) check_keys(game_, source, "return", {"return"});
    made.kind = Action::Kind::give_back;
    made.operand = value(source["return"]);
    if (script_ && !source["return"].is_null())
      shared_.content.program.scripts.at(script_).returns = true;
  } else if (is("nearest") || is("within")) {
    made.kind = is("nearest") ? Action::Kind::nearest : Action::Kind::within;
    search(made, source[made.kind == Action::Kind::nearest ? "nearest" : "within"]);
  } else {
    return std::nullopt;
  }
  return made;
}

// The names are declared last, since the keys of a map have no order.
void Compiler::let(Action& action, const Node& values) {
  action.kind = Action::Kind::let;
  if (!values.is_map()) {
    return game_.error(action.source, codes::wrong_type, "let takes a map from names to values",
                       "write {let: {NAME: VALUE}}");
  }
  const std::vector<std::pair<Node, Node>> members = values.members();
  for (const auto& [name, given] : members) action.assignments.push_back({{}, value(given)});
  for (std::size_t index = 0; index < members.size(); ++index) {
    action.assignments[index].target.slot = named_local(members[index].first);
    let_names_.emplace_back(members[index].first.as_text());
  }
}

void Compiler::search(Action& action, const Node& given) {
  const Node& source = action.source;
  const bool is_nearest = action.kind == Action::Kind::nearest;
  const char* const word = is_nearest ? "nearest" : "within";
  const char* const reach = is_nearest ? "within" : "radius";
  const std::string example =
      kh::format("{}{}: {{who: {{tag: TAG}}, {}: TILES}}, as: NAME}}", "write {", word, reach);
  if (!given["who"].exists() || !source["as"].exists() || (!is_nearest && !given[reach].exists())) {
    game_.error(source, codes::missing_key,
                std::string(word) +
                    (is_nearest ? " needs `who` and `as`" : " needs `who`, `radius` and `as`"),
                example);
  }
  if (source.is_map()) check_keys(game_, source, word, {word, "as"});
  if (given.is_map()) check_keys(game_, given, word, {"who", reach, "of"});
  const Node radius = given[reach];
  if (radius.exists() && !is_expression(radius) && !(radius.is_number() && radius.as_real() >= 0))
    game_.error(radius, codes::wrong_type, "this is a number of tiles, and not negative", example);

  action.selectors = shared_.selectors(given["who"]);
  if (radius.exists()) action.operand = value(radius);
  if (given["of"].exists()) action.target = entity(given["of"]);
  if (source["as"].exists()) action.slot = named_local(source["as"]);
  if (action.slot && !is_nearest) scope_.found_lists.push_back(*action.slot);
}

}  // namespace kits::game_engine
