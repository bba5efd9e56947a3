#include "survey.hpp"

#include <algorithm>

namespace kits::game_engine {

void Survey::read(const Node& actions) {
  for (const Node& action : actions.items()) {
    read(action["then"]);
    read(action["else"]);
    read(action["try"]);
    for (const std::string& name : keys_of(action["let"])) shared_.vocabulary.expect_local(name);
    if (action["as"].is_text()) shared_.vocabulary.expect_local(action["as"].as_text());
    for (const auto& [key, given] : action.members()) {
      std::string verb(key.as_text().substr(key.as_text().starts_with("game.engine.") ? 12 : 0));
      std::ranges::replace(verb, '-', '_');
      shared_.changes_sprites = shared_.changes_sprites || verb == "set_sprite";
      if (verb == "emit") read_emit(given);
      if (const std::string_view target = given["target"].as_text(); verb == "add_data") {
        shared_.added.emplace(target);
        const std::string_view id = target.substr(target.find('/') + 1);
        const std::string_view kind = target.substr(0, target.find('/'));
        shared_.added_ids.emplace(id);
        shared_.game.define_name(kind.substr(kind.rfind('.') + 1), kh::Text(id));
      }
      if (verb == "set_path") {
        const std::string_view path = given["path"].as_text();
        shared_.vocabulary.expect_field(path.substr(path.find('.') + 1));
      }
      if (verb != "spawn") continue;
      if (given["id"].is_text())
        shared_.vocabulary.expect(given["id"].as_text(), given["archetype"].as_name());
      shared_.vocabulary.note_set(given["set"], given["archetype"].as_name());
      for (const std::string& field : keys_of(given["set"])) shared_.vocabulary.expect_field(field);
    }
  }
}

void Survey::read_emit(const Node& given) {
  const Node name = given.is_map() ? given["event"] : given;
  if (!name.is_text() || is_expression(name)) return;
  std::string folded(name.as_text());
  std::ranges::replace(folded, '_', '-');
  NewEvent& event = events_.try_emplace(folded, NewEvent{name, {}}).first->second;
  for (const auto& [key, value] : given.members()) {
    if (key.as_text() == "data" && value.is_map()) {
      for (const auto& [inner, member] : value.members())
        event.fields.try_emplace(std::string(inner.as_text()), member);
    } else if (key.as_text() != "event") {
      event.fields.try_emplace(std::string(key.as_text()), value);
    }
  }
}

void Survey::declare_events() const {
  const kh::Game& game = shared_.game;
  const kh::Api& api = game.api();
  std::set<std::string> known;
  for (const kh::Declaration& each : kh::Declaration::all(game, KH_KIND_EVENT)) {
    std::string name = std::string(each.name());
    std::ranges::replace(name, '_', '-');
    known.insert(std::move(name));
  }
  for (const auto& [folded, event] : events_) {
    // One with a dot names a kit, and so cannot be the game's own.
    if (known.contains(folded) || folded.find('.') != std::string::npos) continue;
    if (const auto hint = near_miss_hint(game, folded, shortlist(folded, known))) {
      game.warning(event.name, codes::unknown_event,
                   kh::format("this makes a new event {:?}", event.name.as_text()),
                   kh::format("{} If not, declare it in content/events.yaml", *hint));
    }
    std::vector<std::pair<kh::Text, Value>> fields;
    for (const auto& [field, example] : event.fields) {
      const std::string_view word = example.as_text();
      const bool is_entity = word == "self" || word == "actor" || word == "=self" ||
                             word == "=actor" || field == "actor";
      fields.emplace_back(field, Value(is_entity ? "entity" : "value").from(example));
    }
    const Node entry = game.make_map({{"fields", game.make_map(fields)}});
    api.check(api.events->declare(api.context, &event.name.raw(), &entry.raw()));
  }
}

}  // namespace kits::game_engine
