#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "documents/documents.hpp"
#include "yaml/outline.hpp"
#include "yaml/writer.hpp"

namespace kithost::documents {

struct Splice {
  Span old;
  std::string text;
};

/// The splices of one edit, in order and apart.
struct Plan {
  std::vector<Splice> splices;
  Span given_up;  ///< Comments that begin in here may go.
};

/// Says what text to put where, in the style of the text around it.
class Splicer {
 public:
  Splicer(std::string_view text, const Outline& outline, Syntax syntax);

  [[nodiscard]] Plan replace_root(const Value& value) const;
  [[nodiscard]] Plan replace(const OutlineNode& parent, const OutlineEntry& entry,
                             const Value& value) const;
  /// `key` is idle for a list.
  [[nodiscard]] Plan append(const OutlineNode& parent, std::string_view key,
                            const Value& value) const;
  /// A block cannot be empty, so its only entry is not removed: the block is replaced.
  [[nodiscard]] Plan remove(const OutlineNode& parent, std::size_t index) const;

  [[nodiscard]] bool has_comment(Span span) const;

 private:
  void learn_style(const OutlineNode& node);

  [[nodiscard]] std::size_t column(std::size_t offset) const;
  [[nodiscard]] std::string_view margin(std::size_t offset) const;
  [[nodiscard]] bool ends_line(std::size_t offset) const;
  [[nodiscard]] Span whole_lines(Span span) const;
  [[nodiscard]] Span extent(const OutlineNode& node) const;
  [[nodiscard]] Plan plan_over(const OutlineNode& old, std::vector<Splice> splices) const;
  [[nodiscard]] bool replaces_as_block(const OutlineNode& old, const Value& value) const;

  [[nodiscard]] std::string bracketed(const Value& value, std::size_t beside, bool spreads) const;
  [[nodiscard]] Plan replace_with_line(const OutlineNode& old, const std::string& line) const;
  [[nodiscard]] Plan replace_with_block(const OutlineNode& parent, const OutlineEntry& entry,
                                        const Value& value) const;
  [[nodiscard]] Plan append_to_block(const OutlineNode& parent, const Value& entries) const;
  void outdent_comments(std::size_t from, std::size_t to_column, Plan& plan) const;
  [[nodiscard]] Plan remove_from_block(const OutlineNode& parent, std::size_t index) const;
  [[nodiscard]] Plan remove_from_flow(const OutlineNode& parent, std::size_t index) const;

  std::string_view text_;
  const Outline& outline_;
  bool is_json_;
  YamlStyle style_{2, 2, false, true};
  bool knows_indent_ = false;
  bool knows_list_indent_ = false;
  std::string_view json_indent_ = "  ";
  bool is_tight_ = false;  ///< JSON with no space after its colons.
};

/// Applies splices of the decoded text to a file's bytes, and gives UTF-8. The byte order mark and
/// the old line ends are kept, and new lines take the line end that the file uses most.
std::string splice_bytes(std::string_view bytes, const std::vector<Splice>& splices);

}  // namespace kithost::documents
