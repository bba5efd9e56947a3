#include "texts.hpp"

#include <algorithm>
#include <functional>

#include "../signature.hpp"

namespace kits::game_engine {
namespace {

void add_entries(const kh::Game& game, const std::string& prefix, const Node& map,
                 Texts::Table& table) {
  for (const auto& [key, value] : map.members()) {
    const std::string whole = std::string(prefix).append(key.as_text());
    if (value.is_map()) {
      add_entries(game, whole + ".", value, table);
    } else if (!table.emplace(whole, value).second) {
      game.error(key, codes::duplicate_key, kh::format("the text {:?} is given twice", whole),
                 "a key with dots is the same as nested keys; remove one of the two");
    }
  }
}

void add_once(std::vector<std::size_t>& indexes, std::size_t index) {
  if (std::ranges::find(indexes, index) == indexes.end()) indexes.push_back(index);
}

}  // namespace

void Texts::read(const kh::Game& game) {
  for (const auto& [name, document] : game.documents_of("game.engine.text").members()) {
    languages_.push_back({name, normalise_tag(name.as_text()), PluralRules(name.as_text()), {}});
    add_entries(game, "", document, languages_.back().table);
  }
  const Node chosen = game.config<Config>().source["language"];
  // A game with no text file is not made French by a plugin that translates it into French.
  const auto is_a_plugins = [&](const Language& each) { return game.author(each.name) != Name(); };
  if (!chosen.is_text() && !languages_.empty() && match("en").empty() &&
      std::ranges::all_of(languages_, is_a_plugins)) {
    languages_.insert(languages_.begin(), {game.keep("en"), "en", PluralRules("en"), {}});
  }
  const std::vector<std::size_t> matches = match(chosen.is_text() ? chosen.as_text() : "en");
  if (chosen.is_text() && matches.empty()) {
    game.error(chosen, codes::dangling_reference,
               kh::format("there is no text {:?}", chosen.as_text()),
               kh::format("add it as content/text/{}.yaml", chosen.as_text()));
  }
  if (languages_.empty()) return;
  if (!matches.empty()) original_ = matches.front();
  for (const Language& each : languages_) readers_.push_back(make_reader(each.name.as_text()));
  declare_setting(game);
}

// Besides a file's name, it takes any tag of the same language.
void Texts::declare_setting(const kh::Game& game) const {
  std::vector<Value> names;
  std::string bases;
  for (const Language& each : languages_) {
    names.push_back(each.name);
    const std::string_view base = base_language(each.tag);
    if (!base.empty() && base.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos)
      bases.append(bases.empty() ? "" : "|").append(base);
  }
  std::vector<Value> choices{game.make_map({{"enum", game.make_list(names)}})};
  if (!bases.empty()) {
    const std::string pattern = "(?i)^(" + bases + ")([-_][a-z0-9]{1,8}){0,4}$";
    choices.push_back(game.make_map({{"type", "string"}, {"pattern", pattern}}));
  }
  game.declare_setting("language", game.make_map({{"anyOf", game.make_list(choices)},
                                                  {"default", original()->name}}));
}

std::vector<std::size_t> Texts::match(std::string_view tag) const {
  std::vector<std::size_t> matches;
  const auto add_those = [&](const std::function<bool(const Language&)>& fits) {
    for (std::size_t index = 0; index < languages_.size(); ++index) {
      if (fits(languages_[index])) add_once(matches, index);
    }
  };
  add_those([&](const Language& each) { return each.name.as_text() == tag; });
  const std::vector<std::string> lineage = tag_lineage(tag);
  for (const std::string& wider : lineage)
    add_those([&](const Language& each) { return each.tag == wider; });
  // Failing those, another region's file will do, and best one in the same script.
  for (const std::string& wider : lineage) {
    if (!matches.empty()) break;
    add_those([&](const Language& each) {
      return std::ranges::count(tag_lineage(each.tag), wider) != 0;
    });
  }
  return matches;
}

Texts::Reader Texts::make_reader(std::string_view language) const {
  if (languages_.empty()) return {};
  Reader made{normalise_tag(language), NumberStyle::of(language), PluralRules(language),
              match(language)};
  made.own = made.order.size();
  for (const std::size_t each : match(original()->name.as_text())) add_once(made.order, each);
  made.for_built_in = base_language(made.tag) == "en" ? made.own : made.order.size();
  for (std::size_t each = 0; each < languages_.size(); ++each) add_once(made.order, each);
  return made;
}

const Texts::Reader& Texts::reader(std::string_view language, Reader& spare) const {
  for (std::size_t index = 0; index < readers_.size(); ++index) {
    if (languages_[index].name.as_text() == language) return readers_[index];
  }
  spare = make_reader(language);
  return spare;
}

Texts::Found Texts::find(const Reader& reader, std::string_view key) const {
  const std::size_t count =
      key.starts_with(built_in_prefix) ? reader.for_built_in : reader.order.size();
  for (std::size_t rank = 0; rank < count; ++rank) {
    const Language& language = languages_[reader.order[rank]];
    const auto entry = language.table.find(key);
    if (entry != language.table.end()) return {&entry->second, &language};
  }
  return {};
}

bool Texts::is_key(std::string_view key) const {
  return std::ranges::any_of(languages_,
                             [&](const Language& each) { return each.table.contains(key); });
}

bool Texts::has_key_that_begins(std::string_view start) const {
  return std::ranges::any_of(languages_, [&](const Language& each) {
    const auto next = each.table.lower_bound(start);
    return next != each.table.end() && next->first.starts_with(start);
  });
}

Node read_config_path(const kh::Context& context, std::string_view path) {
  if (!path.starts_with("config.")) return {};
  const std::vector<std::string> parts = split_path(path);
  auto [value, used] = find_config(context, std::span(parts).subspan(1));
  if (1 + used == parts.size()) return {};
  for (const std::string& key : std::span(parts).subspan(1 + used)) value = value[key];
  return value;
}

}  // namespace kits::game_engine
