#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kithost::documents {

inline constexpr char32_t replacement_character = 0xFFFD;
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// An invalid sequence reads as U+FFFD and is one byte long.
struct Character {
  char32_t code = replacement_character;
  std::size_t size = 1;
  bool valid = false;
};

/// `offset` must be inside the text.
Character character_at(std::string_view text, std::size_t offset);
void append_utf8(std::string& text, char32_t code);

inline bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }
inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

/// The offset just past the byte order marks that the text starts with.
inline std::size_t skip_byte_order_marks(std::string_view text) {
  std::size_t offset = 0;
  while (text.substr(offset).starts_with(byte_order_mark)) offset += byte_order_mark.size();
  return offset;
}

/// The offset of the first byte that is not UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);
std::size_t count_characters(std::string_view text);
std::string ascii_lower(std::string_view text);

/// Escapes whatever a terminal would obey or hide, and bytes that are not UTF-8.
std::string printable(std::string_view text);

}  // namespace kithost::documents
