#include "documents/unicode.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "documents/documents.hpp"

namespace kithost::documents {
namespace {

bool is_invisible(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return control || reorders || code == 0x200B || code == 0xFEFF;
}

}  // namespace

Character character_at(std::string_view text, std::size_t offset) {
  const auto lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0x80) return {lead, 1, true};
  if (lead < 0xC2 || lead > 0xF4) return {};

  const std::size_t size = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (text.size() - offset < size) return {};
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(offset + 1, size - 1)) {
    if (!is_continuation(byte)) return {};
    code = (code << 6) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  if (overlong || is_surrogate(code) || code > 0x10FFFF) return {};
  return {code, size, true};
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int followers = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  text += static_cast<char>((0xFF80U >> followers) | (code >> (6 * followers)));
  for (int left = followers - 1; left >= 0; --left) {
    text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
  }
}

std::size_t find_invalid_utf8(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (static_cast<unsigned char>(text[offset]) < 0x80) {
      ++offset;
      continue;
    }
    const Character character = character_at(text, offset);
    if (!character.valid) return offset;
    offset += character.size;
  }
  return std::string_view::npos;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) {
    if (!is_continuation(byte)) ++count;
  }
  return count;
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    if (!character.valid) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[offset]));
    } else if (character.code == '\n') {
      shown += "\\n";
    } else if (character.code == '\r') {
      shown += "\\r";
    } else if (character.code == '\t') {
      shown += "\\t";
    } else if (is_invisible(character.code)) {
      shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character.code));
    } else {
      shown += text.substr(offset, character.size);
    }
    offset += character.size;
  }
  return shown;
}

}  // namespace kithost::documents

namespace kithost {

bool is_utf8(std::string_view text) {
  return documents::find_invalid_utf8(text) == std::string_view::npos;
}

}  // namespace kithost
