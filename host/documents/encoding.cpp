#include "documents/encoding.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "documents/refusal.hpp"
#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  bool after_return = false;
  for (const char byte : text) {
    if (byte != '\n' || !after_return) text[kept++] = byte == '\r' ? '\n' : byte;
    after_return = byte == '\r';
  }
  text.resize(kept);
}

void check_stray_markers(std::string_view text) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text.substr(start, end - start);
    const std::string_view word = line.substr(0, line.find(' '));
    if (word == "<<<<<<<" || word == ">>>>>>>" || line == "=======") {
      refuse_syntax(start, "this is a conflict marker, left by an unfinished merge",
                    "keep the lines that you want, and delete the <<<<<<<, ======= and >>>>>>>");
    }
    if (line.starts_with("```")) {
      refuse_syntax(start, "this is a Markdown code fence", "delete the lines that start with ```");
    }
    start = end + 1;
  }
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
  const bool is_big_endian = bytes.starts_with("\xFE\xFF");
  if (!is_big_endian && !bytes.starts_with("\xFF\xFE")) return std::string(bytes);

  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto high = static_cast<unsigned char>(bytes[is_big_endian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(bytes[is_big_endian ? at + 1 : at]);
    units += static_cast<char16_t>(high << 8 | low);
  }
  constexpr char never_utf8 = '\xFF';
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return text + never_utf8;
  }
  if (bytes.size() % 2 != 0) text += never_utf8;
  return text;
}

std::string decode(std::string_view bytes) {
  std::string text = to_utf8(bytes);
  text.erase(0, skip_byte_order_marks(text));
  unify_line_ends(text);
  return text;
}

void check_text(std::string_view text) {
  const std::size_t invalid = find_invalid_utf8(text);
  const std::size_t nul = text.find('\0');
  if (nul < invalid) {
    throw Refusal{"bad-encoding", nul,
                  "the file holds a NUL byte, so it is UTF-32, UTF-16 with no byte order mark, or "
                  "not text",
                  "check that this is the right file, and save it as UTF-8"};
  }
  if (invalid != std::string_view::npos) {
    throw Refusal{"bad-encoding", invalid,
                  fmt::format("the byte 0x{:02X} is not valid UTF-8",
                              static_cast<unsigned char>(text[invalid])),
                  "save the file as UTF-8; it may now be in an older encoding such as Latin-1, or "
                  "be cut short"};
  }
  if (const std::size_t mark = text.find('\x1A'); mark != std::string_view::npos) {
    throw Refusal{"bad-encoding", mark, "this is a Ctrl-Z (U+001A), the end-of-file mark of DOS",
                  "delete it"};
  }
  check_stray_markers(text);
}

}  // namespace kithost::documents
