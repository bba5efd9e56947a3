#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "documents/documents.hpp"

namespace kithost {

/// The way to a value, as in a JSON Pointer: in a map a step is a key, and in a list it is an index
/// from 0. The index one past the last, or "-", is the place of a new last item.
using KeyPath = std::vector<std::string>;

/// Reads "a.b.0". A dot or backslash inside a key has a backslash before it.
/// Gives nothing when a step is empty.
std::optional<KeyPath> parse_key_path(std::string_view text);

/// Null when nothing is there.
const Value* find_at(const Value& root, const KeyPath& path);

/// A parent that is missing or null becomes a map, or a list before the step "-". False, with
/// nothing changed, when the path runs into a scalar or off a list.
bool set_at(Value& root, const KeyPath& path, Value value);

/// A new file's text, with members in the order written. It reads back as `value`.
std::string to_yaml(const Value& value);

/// Changes a document's values by splicing its text, so that the rest stays byte for byte:
/// comments, order, layout and line ends. New text follows the file's style. An edit gives UTF-8.
///
/// Each edit is read back before it counts. One that is refused reports why, and changes nothing.
class DocumentEditor {
 public:
  /// Gives nothing after a fault. Locations name the file as `shown_path`.
  static std::optional<DocumentEditor> open(std::string bytes, Syntax syntax,
                                            std::string shown_path, Diagnostics& diagnostics);

  [[nodiscard]] const Value& value() const { return value_; }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

  /// As `set_at`. A new key goes last in its map. Comments inside a replaced value go with it.
  bool set(const KeyPath& path, const Value& value, Diagnostics& diagnostics);

  /// Removes a member or an item, with the comments inside it and at the end of its line.
  /// It is no fault when nothing is there.
  bool remove(const KeyPath& path, Diagnostics& diagnostics);

  /// Moves a list's items. `sources` has each old index once, in the new order. Items on lines of
  /// their own take with them the comments above and beside them.
  bool rearrange(const KeyPath& path, std::span<const std::size_t> sources,
                 Diagnostics& diagnostics);

 private:
  DocumentEditor() = default;

  /// `path` leads to the value that differs in `expected`, or that is gone from it.
  bool edit(const KeyPath& path, const Value& expected, bool removes, Diagnostics& diagnostics);

  std::string bytes_;
  Syntax syntax_ = Syntax::yaml;
  std::string shown_path_;
  Value value_;
};

}  // namespace kithost
