#include "yaml/writer.hpp"

#include <algorithm>
#include <array>

#include "documents/unicode.hpp"
#include "yaml/editor.hpp"
#include "yaml/scalars.hpp"

namespace kithost {
namespace documents {
namespace {

constexpr std::size_t line_width = 100;

bool is_letter(char32_t code) {
  if (code < 0x80) return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
  // Past ASCII, all but what may pass for a space or a line break.
  const bool is_spacing = code <= 0xA0 || (code >= 0x2000 && code <= 0x206F) || code == 0x3000;
  return !is_spacing && code != 0xFEFF && code != replacement_character;
}

/// Errs towards quotes, which are never wrong.
bool can_be_plain(std::string_view text) {
  if (text.empty() || text.ends_with(' ')) return false;
  for (std::size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    const std::string_view others = offset == 0 ? "_/" : "_/0123456789 .-+()'!";
    if (!is_letter(character.code) && others.find(text[offset]) == std::string_view::npos) {
      return false;
    }
    offset += character.size;
  }
  const std::optional<Value> read = resolve_plain_scalar(text);
  return read && read->is_text();
}

/// Text to us, but true or false to tools that read YAML 1.1.
bool is_old_boolean(std::string_view text) {
  static constexpr std::array<std::string_view, 6> words = {"y", "n", "yes", "no", "on", "off"};
  return std::ranges::find(words, ascii_lower(text)) != words.end();
}

bool suits_flow(const Value& value, const YamlStyle& style) {
  if (!has_entries(value)) return true;
  const auto suits = [&](const Value& inner) { return suits_flow(inner, style); };
  return value.is_map()
             ? style.flow_maps && std::ranges::all_of(value.members(), suits, &Member::value)
             : style.flow_lists && std::ranges::all_of(value.items(), suits);
}

}  // namespace

// A JSON string is also a YAML one in double quotes.
std::string yaml_key(std::string_view key) {
  return can_be_plain(key) ? std::string(key) : to_json(key);
}

std::string yaml_flow(const Value& value) {
  if (!value.is_map() && !value.is_list()) {
    const std::string_view text = value.as_text();
    return can_be_plain(text) && !is_old_boolean(text) ? std::string(text) : to_json(value);
  }
  std::string text;
  for (const Member* member : value.members_as_written()) {
    if (!text.empty()) text += ", ";
    text += yaml_key(member->key) + ": " + yaml_flow(member->value);
  }
  for (const Value& item : value.items()) {
    if (!text.empty()) text += ", ";
    text += yaml_flow(item);
  }
  return value.is_map() ? '{' + text + '}' : '[' + text + ']';
}

bool wants_block(const Value& value, std::size_t column, const YamlStyle& style) {
  return has_entries(value) &&
         (!suits_flow(value, style) || column + count_characters(yaml_flow(value)) > line_width);
}

std::string yaml_block(const Value& value, std::size_t column, const YamlStyle& style) {
  std::string text;
  const auto start_line = [&](std::size_t at) {
    if (!text.empty()) text.append("\n").append(at, ' ');
  };
  for (const Member* member : value.members_as_written()) {
    start_line(column);
    const std::string key = yaml_key(member->key) + ':';
    text += key;
    if (wants_block(member->value, column + key.size() + 1, style)) {
      const std::size_t inner =
          column + (member->value.is_list() ? style.list_indent : style.indent);
      start_line(inner);
      text += yaml_block(member->value, inner, style);
    } else {
      text.append(" ").append(yaml_flow(member->value));
    }
  }
  for (const Value& item : value.items()) {
    start_line(column);
    const std::size_t inner = column + 2;
    text += "- ";
    text += wants_block(item, inner, style) ? yaml_block(item, inner, style) : yaml_flow(item);
  }
  return text;
}

}  // namespace documents

std::string to_yaml(const Value& value) {
  using namespace documents;
  return (has_entries(value) ? yaml_block(value, 0, {}) : yaml_flow(value)) + '\n';
}

}  // namespace kithost
