#include "built_in_messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "documents/documents.hpp"
#include "page_words.inc"
#include "project/config_options.hpp"

namespace kithost::cli {
namespace {

/// What stands between each pair of single braces, but for an input's hint.
std::vector<std::string> find_placeholders(std::string_view text) {
  std::vector<std::string> found;
  for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    if (rest.starts_with('{')) {
      ++at;
    } else if (!rest.starts_with("input:")) {
      found.emplace_back(rest.substr(0, rest.find_first_of("{}")));
    }
  }
  return found;
}

void add_sentences(std::vector<BuiltInMessage>& all, const std::string& prefix, const Value& map) {
  for (const Member* each : map.members_as_written()) {
    const std::string english(each->value.as_text());
    all.push_back({prefix + each->key, english, find_placeholders(english)});
  }
}

void add_refusals(std::vector<BuiltInMessage>& all, const Declaration& verb) {
  for (const Member* refusal : verb.source["refusals"].members_as_written()) {
    if (refusal->key == "cancelled") continue;  // Its message is a hook's own `reason`.
    for (const std::string& owner : {verb.kit, verb.qualified_name(), std::string("refusals")}) {
      const std::string key = fmt::format("{}{}.{}", built_in_prefix, owner, refusal->key);
      auto message = std::ranges::find(all, key, &BuiltInMessage::key);
      if (message == all.end()) {
        all.push_back({key, std::string(refusal->value.as_text()), {}, true, owner == verb.kit});
        message = all.end() - 1;
      }
      for (const Field& field : verb.record->fields()) {
        if (std::ranges::count(message->placeholders, field.name) == 0)
          message->placeholders.push_back(field.name);
      }
    }
  }
}

void add_option_labels(std::vector<BuiltInMessage>& all, const Manifest& plugin) {
  for (const ConfigOption& option : list_config_options(plugin)) {
    const std::string key = fmt::format("{}config.{}.{}", built_in_prefix, plugin.id, option.key);
    const auto add = [&](const std::string& part, const Value& label, std::string_view otherwise) {
      all.push_back({key + part, std::string(label.is_text() ? label.as_text() : otherwise)});
    };
    add(".title", option.shown["label"], option.key);
    if (option.shown["description"].is_text()) add(".description", option.shown["description"], "");
    for (const Value& choice : option.shown["choices"].items()) {
      const std::string_view word = choice["value"].as_text();
      if (!word.empty()) add(fmt::format(".choices.{}", word), choice["label"], word);
    }
  }
}

void flatten_texts(const Value& map, const std::string& prefix, GameTexts::Table& table) {
  for (const Member& each : map.members()) {
    if (each.value.is_map()) {
      flatten_texts(each.value, prefix + each.key + ".", table);
    } else {
      table.emplace(prefix + each.key, &each);
    }
  }
}

void check_built_in_placeholders(const BuiltInMessage& message, const Value& text,
                                 Diagnostics& diagnostics) {
  const std::vector<std::string>& known = message.placeholders;
  for (std::string name : find_placeholders(text.as_text())) {
    // A refusal's text may also have paths, formats and plurals, so only a near miss is a sure
    // slip.
    if (message.is_refusal) name.resize(std::min(name.find_first_of("|,"), name.size()));
    if (std::ranges::count(known, name) != 0 ||
        (message.is_refusal &&
         (name.find(' ') != std::string::npos || closest(name, known).empty()))) {
      continue;
    }
    diagnostics.warning(
        "unknown-name", text.location,
        fmt::format("{} has no placeholder {}", quoted(message.key), quoted(name)),
        known.empty() ? "it has none" : fmt::format("it has {{{}}}", fmt::join(known, "}, {")));
  }
}

}  // namespace

std::vector<BuiltInMessage> list_built_in_messages(const Project& project) {
  std::vector<BuiltInMessage> all;
  Diagnostics none;
  const std::string prefix(built_in_prefix);
  add_sentences(all, prefix, parse_json(page_words, "words.json", none).value_or(Value()));
  for (const ManifestPtr& kit : project.catalog.manifests())
    add_sentences(all, prefix + kit->id + ".", kit->source["messages"]);
  for (const Plugin& plugin : project.plugins->all) {
    if (plugin.manifest) add_option_labels(all, *plugin.manifest);
  }
  for (const Declaration* verb : project.catalog.all(KH_KIND_VERB)) {
    if (verb->verb_kind == VerbKind::action) add_refusals(all, *verb);
  }
  return all;
}

std::string fold_language(std::string_view name) {
  return boost::replace_all_copy(boost::to_lower_copy(std::string(name)), "_", "-");
}

GameTexts::GameTexts(const Project& project) {
  std::string chosen = "en";
  for (const ManifestPtr& kit : project.catalog.manifests()) {
    const Declaration* kind = project.catalog.find(KH_KIND_CONTENT, kit->id, "text");
    if (kind == nullptr || kit->source["shows"].find("text") == nullptr) continue;
    for (const Member& each : project.documents[project.catalog.index_of(*kind)].members())
      flatten_texts(each.value, "", languages[each.key]);
    if (const Value& given = project.configs.at(kit->id)["language"]; given.is_text())
      chosen = fold_language(given.as_text());
  }
  const auto rank = [&](const auto& language) {
    const std::string tag = fold_language(language.first);
    const auto base = [](const std::string& each) { return each.substr(0, each.find('-')); };
    return tag == chosen ? 0 : base(tag) == base(chosen) ? 1 : 2;
  };
  if (!languages.empty()) original = std::ranges::min_element(languages, {}, rank)->first;
}

void check_built_in_keys(const Project& project, Diagnostics& diagnostics) {
  const std::vector<BuiltInMessage> messages = list_built_in_messages(project);
  std::vector<std::string> keys(messages.size());
  std::ranges::transform(messages, keys.begin(), &BuiltInMessage::key);
  const GameTexts texts(project);
  for (const auto& [language, table] : texts.languages) {
    for (const auto& [key, entry] : table) {
      if (!key.starts_with(built_in_prefix)) continue;
      const auto message = std::ranges::find(messages, key, &BuiltInMessage::key);
      if (message != messages.end()) {
        check_built_in_placeholders(*message, entry->value, diagnostics);
        continue;
      }
      diagnostics.warning(
          "unknown-key", entry->key_location,
          fmt::format("there is no built-in message {}", quoted(key)),
          closest(key, keys).empty() ? "`kithost messages GAME` lists them" : suggest(key, keys));
    }
  }
}

std::string describe_site_messages(const Project& project) {
  const auto add = [](Value& map, std::string_view key, std::string_view text, bool is_english) {
    if (!key.starts_with(built_in_prefix)) return;
    key.remove_prefix(built_in_prefix.size());
    // The page's script has its own English, but may be what has failed to load.
    if (key.starts_with("start.") || (key.starts_with("web.") && !is_english)) map.set(key, text);
  };
  Value english = Value::map();
  for (const BuiltInMessage& each : list_built_in_messages(project))
    add(english, each.key, each.english, true);
  const GameTexts texts(project);
  Value languages = Value::map();
  for (const auto& [language, table] : texts.languages) {
    Value& own = languages.set(fold_language(language), Value::map());
    for (const auto& [key, entry] : table) add(own, key, entry->value.as_text(), false);
  }
  const Value all = Value::map({{"game", project.id},
                                {"english", std::move(english)},
                                {"original", fold_language(texts.original)},
                                {"languages", std::move(languages)}});
  // Nothing in it may end the script, or be taken for one of the page's {{slots}}.
  return boost::replace_all_copy(boost::replace_all_copy(to_json(all), "<", "\\u003c"), "{{",
                                 "{\\u007b");
}

}  // namespace kithost::cli
