#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kithost::documents {

/// Byte offsets, from `begin` up to `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct OutlineEntry;

/// Where a value is written.
struct OutlineNode {
  /// `pair` is a map of one member with no braces, as in `[a: 1]`.
  enum class Form : std::uint8_t { empty, scalar, block_scalar, alias, pair, block, flow };

  Form form = Form::empty;
  std::size_t head = 0;   ///< Just after the colon, dash, anchor or tag that comes before it.
  std::size_t begin = 0;  ///< Of an empty value, this and `end` are `head`.
  std::size_t end = 0;
  std::optional<Span> tag;
  bool is_map = false;
  std::vector<OutlineEntry> entries;
};

/// A map's member or a list's item.
struct OutlineEntry {
  std::size_t begin = 0;  ///< Of its key or dash.
  /// Just after its colon or dash. A key may stand alone, and an item in brackets has neither.
  std::optional<std::size_t> mark;
  std::optional<std::size_t> comma;  ///< The one that follows it.
  OutlineNode value;
};

/// What editing needs and the parsers do not tell: where things end, and where comments are.
struct Outline {
  OutlineNode root;
  std::vector<Span> comments;
};

/// `text` is decoded YAML or JSON that has been read without a fault.
Outline outline_of(std::string_view text);

std::size_t line_start(std::string_view text, std::size_t offset);
/// The offset of the line's break, or the text's end.
std::size_t line_end(std::string_view text, std::size_t offset);
/// Whether only blanks come before `offset` on its line.
bool starts_line(std::string_view text, std::size_t offset);
std::size_t skip_blanks(std::string_view text, std::size_t offset);

}  // namespace kithost::documents
