// `kithost messages`: what there is to translate, as YAML for a file in content/text/.

#include <fmt/format.h>

#include <algorithm>

#include "built_in_messages.hpp"
#include "subcommands.hpp"

namespace kithost::cli {
namespace {

/// Whether the language has the key, in its own file or in one such as `pt` for `pt-BR`.
bool is_translated(const GameTexts& texts, std::string_view language, std::string_view key) {
  const std::string wanted = fold_language(language) + "-";
  return std::ranges::any_of(texts.languages, [&](const auto& each) {
    return wanted.starts_with(fold_language(each.first) + "-") && each.second.contains(key);
  });
}

}  // namespace

void list_messages(Invocation& invocation, const std::string& game, const std::string& missing) {
  const GamePtr opened = invocation.open(game);
  if (!opened) return;
  const Project& project = project_of(*opened);
  const GameTexts texts(project);
  Value listed = Value::map();
  const auto list = [&](const std::string& key, const Value& text, const std::string& comment) {
    if (listed.find(key) != nullptr || (!missing.empty() && is_translated(texts, missing, key)))
      return;
    listed.set(key, text);
    const bool is_plain = key.starts_with(built_in_prefix) && key.find(' ') == std::string::npos;
    invocation.print(
        fmt::format("{}: {}{}", is_plain ? key : to_json(key), to_json(text), comment));
  };
  if (!missing.empty() && !texts.languages.empty()) {
    for (const auto& [key, entry] : texts.languages.at(texts.original)) list(key, entry->value, "");
  }
  for (const BuiltInMessage& each : list_built_in_messages(project)) {
    const bool has_arguments = each.is_refusal && !each.placeholders.empty();
    if (!each.is_listed) continue;
    list(each.key, each.english,
         has_arguments ? fmt::format("  # {{{}}}", fmt::join(each.placeholders, "} {")) : "");
  }
  invocation.put("messages", std::move(listed));
}

}  // namespace kithost::cli
