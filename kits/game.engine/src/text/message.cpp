#include "message.hpp"

#include <algorithm>

#include "locale.hpp"

namespace kits::game_engine {
namespace {

using Kind = MessagePart::Kind;

constexpr std::size_t deepest_plural = 8;
constexpr std::size_t most_forms = 64;

void skip_blanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

/// Takes the token off the text, if it comes next after any blanks.
bool take_token(std::string_view& text, std::string_view token) {
  skip_blanks(text);
  const bool is_next = text.starts_with(token);
  if (is_next) text.remove_prefix(token.size());
  return is_next;
}

/// Where the brace that was opened just before this text closes.
std::size_t find_closing_brace(std::string_view text) {
  std::size_t open = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{') ++open;
    if (text[at] == '}' && --open == 0) return at;
  }
  return std::string_view::npos;
}

bool is_selector(std::string_view word) {
  if (!word.starts_with('=')) return std::ranges::count(plural_categories, word) != 0;
  const std::string_view digits = word.substr(word.starts_with("=-") ? 2 : 1);
  return !digits.empty() && digits.find_first_not_of("0123456789") == std::string_view::npos;
}

class MessageParser {
 public:
  std::vector<MessagePart> parse(std::string_view text, std::size_t depth) {
    std::vector<MessagePart> parts;
    while (!text.empty()) {
      const MessagePart& part = parts.emplace_back(read_part(text, depth));
      const bool is_doubled = text.starts_with("{{") || text.starts_with("}}");
      text.remove_prefix(is_doubled ? 2 : part.written.size());
    }
    return parts;
  }

  const char* fault = nullptr;

 private:
  MessagePart read_part(std::string_view text, std::size_t depth) {
    if (text[0] == '#' && depth > 0) return {Kind::count, text.substr(0, 1)};
    if (text.starts_with("{{") || text.starts_with("}}")) return {Kind::words, text.substr(0, 1)};
    MessagePart words{Kind::words, text.substr(0, text.find_first_of("{}#", 1))};
    if (text[0] != '{') return words;

    const std::size_t start = std::min(text.find_first_not_of(' ', 1), text.size());
    const std::size_t end = text.find_first_of("{} \n\"':,", start);
    if (end == start || end == std::string_view::npos) return words;
    const std::string_view inside = text.substr(start, end - start);
    const std::size_t bar = inside.find('|');
    MessagePart part{Kind::placeholder, text.substr(0, end + 1), inside.substr(0, bar)};
    if (bar != std::string_view::npos) part.format = inside.substr(bar + 1);
    if (start == 1 && text[end] == '}') return part;

    std::string_view rest = text.substr(end);
    if (!take_token(rest, ",")) return words;
    if (!take_token(rest, "plural")) {
      if (take_token(rest, "select")) fault = "only `plural` may follow the comma";
      return words;
    }
    if (const char* why = read_forms(rest, part, depth)) {
      fault = why;
      return {Kind::words, text};
    }
    part.kind = Kind::plural;
    part.written = text.substr(0, text.size() - rest.size());
    return part;
  }

  /// Takes all that follows the word `plural` off the text, or gives why it cannot.
  const char* read_forms(std::string_view& text, MessagePart& plural, std::size_t depth) {
    if (depth == deepest_plural) return "plurals may be nested 8 deep";
    if (!take_token(text, ",")) return "a comma must follow `plural`";
    while (!take_token(text, "}")) {
      if (text.empty()) return "its closing brace is missing";
      const std::string_view selector = text.substr(0, text.find_first_of("{} \t\n"));
      if (!is_selector(selector))
        return "each form must begin with zero, one, two, few, many, other or a number such as =0";
      if (std::ranges::count(plural.forms, selector, &MessagePart::Form::selector) != 0)
        return "it has the same form twice";
      if (plural.forms.size() == most_forms) return "it may have 64 forms";
      text.remove_prefix(selector.size());
      if (!take_token(text, "{")) return "a form's words must be in braces";
      const std::size_t end = find_closing_brace(text);
      if (end == std::string_view::npos) return "a form's closing brace is missing";
      plural.forms.push_back({selector, parse(text.substr(0, end), depth + 1)});
      text.remove_prefix(end + 1);
    }
    return plural.forms.empty() ? "it has no forms" : nullptr;
  }
};

void gather_placeholders(const std::vector<MessagePart>& parts,
                         std::vector<const MessagePart*>& found) {
  for (const MessagePart& part : parts) {
    if (part.kind == Kind::placeholder || part.kind == Kind::plural) found.push_back(&part);
    for (const MessagePart::Form& form : part.forms) gather_placeholders(form.parts, found);
  }
}

}  // namespace

Message parse_message(std::string_view text) {
  MessageParser parser;
  std::vector<MessagePart> parts = parser.parse(text, 0);
  return {std::move(parts), parser.fault};
}

std::vector<const MessagePart*> placeholders_of(const Message& message) {
  std::vector<const MessagePart*> found;
  gather_placeholders(message.parts, found);
  return found;
}

std::optional<std::size_t> fixed_decimals(std::string_view format) {
  if (format == "0") return 0;
  const bool is_pattern = format.size() > 2 && format.starts_with("0.") &&
                          format.find_first_not_of('0', 2) == std::string_view::npos;
  return is_pattern ? std::optional(format.size() - 2) : std::nullopt;
}

}  // namespace kits::game_engine
