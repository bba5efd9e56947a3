#include <algorithm>

#include "../content/blueprint_reader.hpp"
#include "compiler.hpp"

namespace kits::game_engine {

Block Compiler::actions(const Node& source, std::string key, const Node& guard) {
  key_ = std::move(key);
  guard_ = show(game_, guard);
  delays_ = 0;
  has_left_scene_ = false;
  return block(source.items());
}

Name Compiler::waiting_actions(const Node& source, std::string key) {
  key_ = std::move(key);
  return keep_waiting(source.items(), 0, 0);
}

Name Compiler::keep_waiting(const std::vector<Node>& items, std::size_t first, AuthorId author) {
  Program& program = shared_.content.program;
  scope_.waits = true;
  const std::vector<Value> body(items.begin() + static_cast<std::ptrdiff_t>(first), items.end());
  const Name name = program.waiting_names.add(game_, key_, guard_ + std::to_string(++delays_),
                                              game_.make_list(body), 0);
  program.waiting.emplace(name, WaitingBlock{&scope_, block(items, first), author});
  return name;
}

Block Compiler::block(const std::vector<Node>& items, std::size_t first) {
  constexpr std::size_t most_delays = 256;
  Block compiled;
  for (std::size_t index = first; index < items.size(); ++index) {
    const Node& item = items[index];
    if (!item["delay"].exists()) {
      Action& made = compiled.emplace_back(action(item));
      made.author = author_of(made);
    } else if (item["then"].exists()) {
      compiled.push_back(delay(item, item["then"].items(), 0));
    } else if (++depth_ > most_delays) {
      game_.error(item, codes::limit_exceeded, kh::format("a list may have {} delays", most_delays),
                  "move the rest to another script, and `call` it");
      break;
    } else {
      compiled.push_back(delay(item, items, index + 1));
      --depth_;
      break;
    }
  }
  return compiled;
}

Action Compiler::action(const Node& source) {
  Action made;
  made.source = source;
  made.kind = Action::Kind::branch;
  if (source["for_each"].exists()) return for_each(source);
  if (std::optional<Action> special = keyword(source)) return std::move(*special);
  if (source["if"].exists() || source["then"].exists()) {
    check_keys(game_, source, "a choice of actions", {"if", "then", "else"});
    if (source.size() == 1 && source["if"].exists()) {
      game_.error(source, codes::missing_key, "this `if` has no `then`, and so guards nothing",
                  "write {if: ..., then: [...]}");
    }
    made.condition = conditions(source["if"]);
    made.then = block(source["then"].items());
    made.otherwise = block(source["else"].items());
    return made;
  }
  const auto item = verb_of(source, {"as"});
  const std::optional<Signature> verb =
      item ? find_verb(item->first,
                       {"for_each", "delay", "let", "try", "return", "nearest", "within"})
           : std::nullopt;
  if (!verb) {
    if (source["as"].exists()) named_local(source["as"]);
    return made;
  }
  const auto& [name, given] = *item;
  game_.permit(source, KH_KIND_VERB, verb->qualified_name());
  if (verb->id() == SetState::Meta::id || verb->id() == AddState::Meta::id) {
    made.kind = verb->id() == SetState::Meta::id ? Action::Kind::set : Action::Kind::add;
    assignments(made, name, given);
    return made;
  }
  if (verb->id() == Emit::Meta::id) {
    emit(made, name, given);
    return made;
  }
  if (verb->manifest(game_)["kind"].as_text() == "condition" && !source["as"].exists()) {
    game_.error(name, codes::not_allowed,
                kh::format("{} is a condition, and does nothing here", verb->name()),
                "put it under `if`");
  }
  made.kind = verb->id() == Call::Meta::id ? Action::Kind::call : Action::Kind::verb;
  Arguments arguments = gather(*verb, name, given);
  if (verb->kit() == "game.engine") check_own_verb(verb->name(), name, arguments);
  const Name plugin = game_.author(source);
  if (plugin && verb->kit() == "game.engine") check_rights(verb->name(), source, arguments);
  note_uses(*verb, arguments);
  has_left_scene_ = has_left_scene_ || verb->id() == LoadScene::Meta::id ||
                    verb->id() == NextScene::Meta::id || verb->id() == PopScene::Meta::id ||
                    verb->id() == EndGame::Meta::id;
  made.call = call_site(*verb, name, arguments);
  made.call.plugin = plugin;
  keep_result(made.call, source["as"]);
  return made;
}

Action Compiler::for_each(const Node& source) {
  check_keys(game_, source, "for_each", {"for_each", "as", "if", "then"});
  if (!source["then"].exists()) {
    game_.error(source, codes::missing_key, "for_each needs \"then\" beside it",
                "write {for_each: {tag: TAG}, then: [...]}");
  }
  Action made;
  made.source = source;
  made.kind = Action::Kind::for_each;
  if (is_expression(source["for_each"])) {
    made.operand = value(source["for_each"]);
  } else {
    made.selectors = shared_.selectors(source["for_each"]);
  }
  const std::optional<Selectors> outer = each_;
  if (source["as"].exists()) {
    made.slot = named_local(source["as"]);
  } else {
    each_ = made.selectors;
  }
  made.condition = conditions(source["if"]);
  made.then = block(source["then"].items());
  each_ = outer;
  return made;
}

Action Compiler::delay(const Node& source, const std::vector<Node>& later, std::size_t first) {
  check_keys(game_, source, "a delay", {"delay", "then"});
  Action made;
  made.source = source;
  made.kind = Action::Kind::delay;
  Node length = source["delay"];
  if (length.is_map() && check_keys(game_, length, "a delay's length", {"seconds", "ticks"}) &&
      length.size() == 1) {
    made.is_in_seconds = length["seconds"].exists();
    length = length.at(0);
  }
  if (!is_expression(length) && !(length.is_number() && length.as_real() >= 0)) {
    game_.error(length, codes::wrong_type,
                "a delay is a number of ticks, or {seconds: N}, and not negative");
  } else if (!is_expression(length) && length.as_real() > longest_delay) {
    game_.error(length, codes::limit_exceeded, "a delay may be 2^53 ticks");
  }
  made.duration = value(length);
  made.waits_with_scene = !scope_.on.empty() && !scope_.is_everywhere && !has_left_scene_;
  made.author = author_of(made);
  made.waiting = keep_waiting(later, first, made.author);
  return made;
}

void Compiler::emit(Action& action, const Node& verb, const Node& given) {
  const Signature own = Signature::of(game_, Emit::Meta::id);
  const Arguments arguments = gather(own, verb, given);
  const auto name = arguments.find("event");
  if (name == arguments.end() || !name->second.is_text() || is_expression(name->second)) {
    if (name != arguments.end()) permit_named(action.source, KH_KIND_EVENT, name->second);
    action.kind = Action::Kind::verb;
    action.call = call_site(own, verb, arguments);
    return;
  }
  const auto event = Signature::find(game_, KH_KIND_EVENT, name->second.as_text(), name->second);
  if (!event) return;
  if (!may_be_emitted(game_, *event)) {
    return game_.error(name->second, codes::not_allowed,
                       kh::format("only its own kit may emit {}", event->name()));
  }
  permit_named(action.source, KH_KIND_EVENT, name->second);
  Arguments fields;
  const auto data = arguments.find("data");
  for (const auto& [key, value] : (data != arguments.end() ? data->second : Node()).members()) {
    if (event->field(key.as_text()) != nullptr) {
      fields.emplace(key.as_text(), value);
      continue;
    }
    const auto [message, hint] = lacks(game_, *event, key.as_text());
    game_.error(value, codes::unknown_field, message, hint);
  }
  action.kind = Action::Kind::emit;
  action.call = call_site(*event, verb, fields);
}

}  // namespace kits::game_engine
