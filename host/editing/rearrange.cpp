#include <algorithm>

#include "documents/encoding.hpp"
#include "documents/text_index.hpp"
#include "yaml/editor.hpp"
#include "yaml/splices.hpp"
#include "yaml/yaml.hpp"

namespace kithost {
namespace {

using documents::OutlineEntry;
using documents::OutlineNode;
using documents::Span;

/// The text that moves with an item. Its dash or comma stays where it is.
struct Item {
  Span above;  ///< Whole lines of comment.
  Span value;
  Span beside;  ///< The rest of its line.
};

/// The list whose items are written at these offsets.
const OutlineNode* list_at(const OutlineNode& node, const std::vector<std::size_t>& offsets) {
  const auto holds = [](const OutlineEntry& entry, std::size_t offset) {
    return offset >= entry.begin && offset <= entry.value.end;
  };
  if (!node.is_map && std::ranges::equal(node.entries, offsets, holds)) return &node;
  for (const OutlineEntry& entry : node.entries) {
    if (const OutlineNode* found = list_at(entry.value, offsets)) return found;
  }
  return nullptr;
}

/// Nothing when the item shares a line with more than a comment.
std::optional<Item> with_comments(std::string_view text, const OutlineEntry& entry) {
  const std::size_t after = entry.comma ? *entry.comma + 1 : entry.value.end;
  const std::size_t end = documents::line_end(text, entry.value.end);
  const std::size_t next = documents::skip_blanks(text, after);
  if (!documents::starts_line(text, entry.begin) || after > end ||
      (next < end && text[next] != '#')) {
    return std::nullopt;
  }
  const std::size_t line = documents::line_start(text, entry.begin);
  std::size_t top = line;
  while (top > 0) {
    const std::size_t previous = documents::line_start(text, top - 1);
    if (text[documents::skip_blanks(text, previous)] != '#') break;
    top = previous;
  }
  return Item{{top, line}, {entry.value.begin, entry.value.end}, {after, end}};
}

// Where items share lines, nobody can tell which a comment is about, so comments stay.
std::vector<Item> items_of(std::string_view text, const OutlineNode& list) {
  std::vector<Item> items;
  for (const OutlineEntry& entry : list.entries) {
    if (const std::optional<Item> item = with_comments(text, entry)) items.push_back(*item);
  }
  if (items.size() == list.entries.size()) return items;
  items.clear();
  for (const OutlineEntry& entry : list.entries) {
    const Span value{entry.value.begin, entry.value.end};
    items.push_back({{value.begin, value.begin}, value, {value.end, value.end}});
  }
  return items;
}

std::vector<documents::Splice> plan_moves(std::string_view text, const OutlineNode& list,
                                          std::span<const std::size_t> sources) {
  const std::vector<Item> items = items_of(text, list);
  std::vector<documents::Splice> splices;
  for (std::size_t place = 0; place < items.size(); ++place) {
    for (const auto part : {&Item::above, &Item::value, &Item::beside}) {
      const Span from = items[sources[place]].*part;
      splices.push_back(
          {items[place].*part, std::string(text.substr(from.begin, from.end - from.begin))});
    }
  }
  return splices;
}

}  // namespace

bool DocumentEditor::rearrange(const KeyPath& path, std::span<const std::size_t> sources,
                               Diagnostics& diagnostics) {
  const Value* list = find_at(value_, path);
  if (list == nullptr || std::ranges::is_sorted(sources)) return true;

  const auto source =
      std::make_shared<const SourceFile>(SourceFile{shown_path_, documents::decode(bytes_)});
  const documents::TextIndex index(source, source->text);
  std::vector<std::size_t> offsets;
  Value moved = Value::list();
  for (const Value& item : list->items()) {
    moved.push_back(list->items()[sources[offsets.size()]]);
    offsets.push_back(index.offset_of(item.location.line, item.location.column).value_or(0));
  }
  Value expected = value_;
  set_at(expected, path, std::move(moved));

  const documents::Outline outline = documents::outline_of(source->text);
  if (const OutlineNode* node = list_at(outline.root, offsets)) {
    std::string bytes = documents::splice_bytes(bytes_, plan_moves(source->text, *node, sources));
    Diagnostics faults;
    std::optional<Value> value = parse_document(bytes, syntax_, shown_path_, faults);
    if (value && *value == expected) {
      bytes_ = std::move(bytes);
      value_ = std::move(*value);
      return true;
    }
  }
  diagnostics.error("cannot-edit", list->location,
                    "this list's items cannot be moved without disturbing the rest of the file",
                    "write them out in full, with no anchor or alias, or move them by hand");
  return false;
}

}  // namespace kithost
