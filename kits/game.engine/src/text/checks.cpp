// Checks of one text, where it is used.

#include "checks.hpp"

#include <algorithm>

namespace kits::game_engine {
namespace {

bool has_form(const MessagePart& plural, std::string_view selector) {
  return std::ranges::count(plural.forms, selector, &MessagePart::Form::selector) != 0;
}

// Only small numbers count, or every French plural would need a form for millions.
void check_forms(const kh::Game& game, const Node& where, const MessagePart& plural,
                 const PluralRules& rules, const std::string& language) {
  const std::string subject = kh::format("the plural of {:?}", plural.path);
  const std::optional<std::size_t> decimals = fixed_decimals(plural.format.value_or(""));
  std::set<std::string_view> settled{"other"};
  const int step = decimals.value_or(0) > 0 ? 1 : 10;
  const bool lacks_any = std::ranges::any_of(plural_categories, [&](std::string_view category) {
    return rules.has(category) && !has_form(plural, category);
  });
  for (int tenths = 0; lacks_any && tenths <= 320; tenths += step) {
    const std::string whole = std::to_string(tenths / 10);
    if (tenths % 10 == 0 && has_form(plural, "=" + whole)) continue;
    const Digits number = Digits::round(whole + "." + std::to_string(tenths % 10), decimals);
    const std::string_view category = rules.category_of(number);
    if (!settled.insert(category).second || has_form(plural, category)) continue;
    game.warning(where, codes::missing_plural_form,
                 (kh::format("{} has no form {:?}, which ", subject, category))
                     .append(kh::format("{} needs for {}", language, NumberStyle().write(number))),
                 kh::format("add `{} {{...}}`", category));
  }
  if (!has_form(plural, "other")) {
    game.warning(where, codes::missing_plural_form,
                 kh::format("{} has no form \"other\", which every language needs", subject),
                 "add `other {...}`");
  }
  for (const MessagePart::Form& form : plural.forms) {
    if (form.selector.starts_with('=') || rules.has(form.selector)) continue;
    game.warning(where, codes::bad_plural,
                 (kh::format("{} has no category {:?}", language, form.selector))
                     .append(kh::format(", so that form of {} is never shown", subject)),
                 "for one exact number write =0, =1 or =2");
  }
}

/// Words such as `door.locked` or `tired`, and not `Go.`, `1.5` or `Mr.Lee`.
bool looks_like_key(std::string_view text) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_key_character = [&](char c) {
    return is_lower(c) || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_' || c == '.';
  };
  return !text.empty() && is_lower(text[0]) && !text.ends_with('.') &&
         std::ranges::all_of(text, is_key_character);
}

void check_missing_key(const kh::Game& game, const Texts& texts, const Node& source) {
  const std::string key(source.as_text());
  const std::size_t dot = key.find('.');
  const bool has_dot = dot != std::string::npos && dot + 1 != key.size();
  const bool is_like_key = looks_like_key(key);
  if (texts.languages().empty() || key.find_first_of(" {") != std::string::npos ||
      (!has_dot && !is_like_key)) {
    return;
  }
  Words keys;
  for (const Texts::Language& language : texts.languages())
    append(keys, shortlist(key, language.table));
  std::erase_if(keys, [&](const std::string& each) {
    return !has_dot && each.find('.') != std::string::npos;
  });
  std::optional<std::string> hint = near_miss_hint(game, key, keys);
  if (texts.is_key(key + ".other")) {
    hint = "write a plural as one text: \"{PATH, plural, one {...} other {...}}\"";
  } else if (!hint && has_dot && is_like_key) {
    hint = kh::format("add it to content/text/{}.yaml", texts.original()->name.as_text());
  }
  if (hint) {
    game.warning(source, codes::unknown_text,
                 kh::format("no language has the text {:?}, so it is shown as it is", key), *hint);
  }
}

}  // namespace

void check_plurals(const kh::Game& game, const Node& where, const Message& message,
                   const Texts::Language* language) {
  if (message.fault != nullptr) {
    game.warning(where, codes::bad_plural,
                 std::string("a plural is shown as it is written, because ") + message.fault,
                 "write {PATH, plural, one {# coin} other {# coins}}");
  }
  const std::string name =
      kh::format("{:?}", language != nullptr ? language->name.as_text() : "en");
  for (const MessagePart* part : placeholders_of(message)) {
    if (part->kind != MessagePart::Kind::plural) continue;
    if (language != nullptr && !language->plurals.is_known()) {
      game.warning(
          where, codes::bad_plural,
          kh::format("the plural rules of {} are not known, so those of English are used", name),
          "name the file by its language's code, such as fr or pt-BR");
    } else {
      check_forms(game, where, *part, language != nullptr ? language->plurals : PluralRules(),
                  name);
    }
  }
}

void mention_controls(const kh::Game& game, const Node& text) {
  constexpr std::string_view opening = "{input:";
  std::string_view rest = text.as_text();
  for (auto at = rest.find(opening); at != std::string_view::npos; at = rest.find(opening)) {
    if (!Signature::find(game, KH_KIND_VERB, "input.get_controls")) return;
    rest.remove_prefix(at + opening.size());
    const std::size_t end = rest.find_first_of("{}");
    if (end != std::string_view::npos && rest[end] == '}')
      game.mention_name("input-control", Value(kh::Text(rest.substr(0, end))).from(text));
  }
}

bool has_known_format(const MessagePart& part) {
  return !part.format || part.format == "time" || part.format == "plain" ||
         fixed_decimals(*part.format) || part.format->find('*') != std::string_view::npos;
}

void Compiler::check_text(const Node& source) {
  if (!source.is_text() || is_expression(source)) return;
  Texts& texts = shared_.content.texts;
  const auto check_placeholders = [&](const Node& text, const Message& message) {
    for (const MessagePart* part : placeholders_of(message)) {
      if (!config_at(text, part->path)) reference(text, part->path, false);
      if (has_known_format(*part)) continue;
      game_.error(text, codes::bad_value,
                  kh::format("{:?} is no way to show a value", part->format.value_or("")),
                  format_hint);
    }
  };
  const std::string_view key = source.as_text();
  if (!texts.is_key(key)) {
    const Message message = parse_message(key);
    check_placeholders(source, message);
    check_plurals(game_, source, message, texts.original());
    mention_controls(game_, source);
    return check_missing_key(game_, texts, source);
  }
  texts.checked.emplace(key);
  for (const Texts::Language& language : texts.languages()) {
    if (const auto entry = language.table.find(key); entry != language.table.end())
      check_placeholders(entry->second, parse_message(entry->second.as_text()));
  }
}

}  // namespace kits::game_engine
