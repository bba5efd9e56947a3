#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "documents/numbers.hpp"
#include "documents/unicode.hpp"
#include "documents/value.hpp"

namespace kithost {
namespace {

constexpr std::size_t longest_quotation = 100;

std::string number_text(const Value& number) {
  if (number.kind() == Value::Kind::integer) return std::to_string(number.as_integer());
  const double real = number.as_real();
  if (std::isnan(real)) return "NaN";
  if (std::isinf(real)) return real < 0 ? "-Infinity" : "Infinity";
  return documents::format_real(real);
}

class JsonWriter {
 public:
  explicit JsonWriter(int indent) : indent_(static_cast<std::size_t>(std::max(indent, 0))) {}

  void write(const Value& value, std::size_t depth) {
    switch (value.kind()) {
      case Value::Kind::null: json_ += "null"; break;
      case Value::Kind::boolean: json_ += value.as_bool() ? "true" : "false"; break;
      case Value::Kind::integer:
      case Value::Kind::real: write_number(value); break;
      case Value::Kind::text: write_text(value.as_text()); break;
      case Value::Kind::list: write_list(value, depth); break;
      case Value::Kind::map: write_map(value, depth); break;
    }
  }

  std::string take() { return std::move(json_); }

 private:
  void write_number(const Value& number) {
    if (std::isfinite(number.as_real())) {
      json_ += number_text(number);
    } else {
      write_text(number_text(number));
    }
  }

  void write_text(std::string_view text) {
    json_ += '"';
    for (std::size_t offset = 0; offset < text.size();) {
      const documents::Character character = documents::character_at(text, offset);
      write_character(character.code);
      offset += character.size;
    }
    json_ += '"';
  }

  void write_character(char32_t code) {
    switch (code) {
      case '"': json_ += "\\\""; return;
      case '\\': json_ += "\\\\"; return;
      case '\n': json_ += "\\n"; return;
      case '\r': json_ += "\\r"; return;
      case '\t': json_ += "\\t"; return;
      default: break;
    }
    if (code < 0x20 || (code >= 0x7F && code <= 0x9F)) {
      json_ += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
      documents::append_utf8(json_, code);
    }
  }

  void write_list(const Value& list, std::size_t depth) {
    json_ += '[';
    bool first = true;
    for (const Value& entry : list.items()) {
      if (!std::exchange(first, false)) json_ += ',';
      break_line(depth + 1);
      write(entry, depth + 1);
    }
    if (!first) break_line(depth);
    json_ += ']';
  }

  void write_map(const Value& map, std::size_t depth) {
    json_ += '{';
    bool first = true;
    for (const Member* member : map.members_as_written()) {
      if (!std::exchange(first, false)) json_ += ',';
      break_line(depth + 1);
      write_text(member->key);
      json_ += indent_ > 0 ? ": " : ":";
      write(member->value, depth + 1);
    }
    if (!first) break_line(depth);
    json_ += '}';
  }

  void break_line(std::size_t depth) {
    if (indent_ == 0) return;
    json_ += '\n';
    json_.append(depth * indent_, ' ');
  }

  std::size_t indent_;
  std::string json_;
};

}  // namespace

std::string to_json(const Value& value, int indent) {
  JsonWriter writer(indent);
  writer.write(value, 0);
  return writer.take();
}

std::string describe(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::null: return "nothing";
    case Value::Kind::boolean: return value.as_bool() ? "true" : "false";
    case Value::Kind::integer:
    case Value::Kind::real: return "the number " + number_text(value);
    case Value::Kind::text: return "the text " + quoted(value.as_text());
    case Value::Kind::list: return "a list";
    case Value::Kind::map: return "a map";
  }
  return {};
}

std::string quoted(std::string_view text) {
  std::string kept;
  std::size_t offset = 0;
  for (std::size_t count = 0; count < longest_quotation && offset < text.size(); ++count) {
    if (text[offset] == '"' || text[offset] == '\\') kept += '\\';
    const std::size_t size = documents::character_at(text, offset).size;
    kept += text.substr(offset, size);
    offset += size;
  }
  if (offset < text.size()) kept += "...";
  return '"' + documents::printable(kept) + '"';
}

}  // namespace kithost
