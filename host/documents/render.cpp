#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "documents/diagnostics.hpp"
#include "documents/text_index.hpp"
#include "documents/unicode.hpp"

namespace kithost {
namespace {

using documents::printable;

/// A longer line is cut down to the part around the caret.
constexpr std::size_t window_bytes = 120;
constexpr std::size_t most_bytes_before_caret = 80;

constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view cyan = "36";

/// The cells that a terminal gives a character. The common blocks are enough to place a caret.
std::size_t cell_count(char32_t code) {
  using Block = std::pair<char32_t, char32_t>;
  static constexpr std::array<Block, 3> combining = {
      {{0x300, 0x36F}, {0x200C, 0x200F}, {0xFE00, 0xFE0F}}};
  static constexpr std::array<Block, 7> wide = {{{0x1100, 0x115F},
                                                 {0x2E80, 0xA4CF},
                                                 {0xAC00, 0xD7A3},
                                                 {0xF900, 0xFAFF},
                                                 {0xFF00, 0xFF60},
                                                 {0x1F300, 0x1FAFF},
                                                 {0x20000, 0x3FFFD}}};
  const auto holds = [code](const Block& block) {
    return code >= block.first && code <= block.second;
  };
  if (std::ranges::any_of(combining, holds)) return 0;
  return std::ranges::any_of(wide, holds) ? 2 : 1;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const documents::Character character = documents::character_at(text, offset);
    width += cell_count(character.code);
    offset += character.size;
  }
  return width;
}

std::string replace_all(std::string_view text, char from, std::string_view to) {
  std::string shown;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    shown += printable(text.substr(0, at));
    shown += to;
    text.remove_prefix(at + 1);
  }
  return shown + printable(text);
}

/// The visible part of a source line, split at the caret.
struct Excerpt {
  std::string before;
  std::string after;
};

Excerpt excerpt_at(std::string_view text, std::size_t caret) {
  std::size_t start = caret;
  while (start > 0 && text[start - 1] != '\n' && caret - start < most_bytes_before_caret) --start;
  while (start < caret && documents::is_continuation(text[start])) ++start;
  std::size_t end = caret;
  while (end < text.size() && text[end] != '\n' && end - start < window_bytes) {
    end += documents::character_at(text, end).size;
  }

  Excerpt excerpt{replace_all(text.substr(start, caret - start), '\t', "    "),
                  replace_all(text.substr(caret, end - caret), '\t', "    ")};
  if (start > 0 && text[start - 1] != '\n') excerpt.before.insert(0, "...");
  if (end < text.size() && text[end] != '\n') excerpt.after += "...";
  return excerpt;
}

class Renderer {
 public:
  explicit Renderer(bool colour) : colour_(colour) {}

  std::string render(const Diagnostic& diagnostic) {
    const bool is_error = diagnostic.severity == Severity::error;
    const std::string_view accent = is_error ? red : yellow;
    const std::string place = printable(diagnostic.location.to_string());
    const std::string label =
        fmt::format("{}[{}]:", is_error ? "error" : "warning", printable(diagnostic.code));

    std::string text = place.empty() ? "" : paint(place + ':', bold) + ' ';
    text += fmt::format("{} {}\n", paint(label, accent), printable(diagnostic.message));
    text += source_lines(diagnostic.location, accent);
    if (!diagnostic.hint.empty()) {
      text += fmt::format("  {} {}\n", paint("hint:", cyan),
                          replace_all(diagnostic.hint, '\n', "\n        "));
    }
    return text;
  }

 private:
  std::string source_lines(const Location& location, std::string_view accent) {
    const SourceFile* file = location.file.get();
    if (file == nullptr || file->text.empty() || location.line == 0) return {};
    const auto& index = indexes_.try_emplace(file, location.file, file->text).first->second;
    const std::optional<std::size_t> caret = index.offset_of(location.line, location.column);
    if (!caret) return {};
    const Excerpt excerpt = excerpt_at(file->text, *caret);
    if (excerpt.before.empty() && excerpt.after.empty()) return {};

    const std::string number = std::to_string(location.line);
    std::string lines = fmt::format("  {} | {}{}\n", number, excerpt.before, excerpt.after);
    if (location.column != 0) {
      lines += fmt::format("  {} | {}{}\n", std::string(number.size(), ' '),
                           std::string(display_width(excerpt.before), ' '), paint("^", accent));
    }
    return lines;
  }

  [[nodiscard]] std::string paint(std::string_view text, std::string_view style) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

  bool colour_;
  std::map<const SourceFile*, documents::TextIndex> indexes_;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, bool colour) {
  return Renderer(colour).render(diagnostic);
}

std::string render(const Diagnostics& diagnostics, bool colour) {
  Renderer renderer(colour);
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) text += renderer.render(diagnostic);
  return text;
}

}  // namespace kithost
