#include "yaml/outline.hpp"

#include <algorithm>

#include "documents/unicode.hpp"
#include "yaml/characters.hpp"

namespace kithost::documents {
namespace {

using Form = OutlineNode::Form;
using Column = std::ptrdiff_t;

constexpr Column no_parent = -1;

OutlineNode empty_at(std::size_t offset) {
  OutlineNode node;
  node.head = node.begin = node.end = offset;
  return node;
}

/// It judges nothing, since the text is known to be sound and every edit is read back.
class Outliner {
 public:
  explicit Outliner(std::string_view text) : text_(text) {}

  Outline run() {
    std::size_t start = 0;
    for (std::size_t next = token_after(0); next < text_.size(); next = token_after(start)) {
      if (at(next) == '%') {
        start = line_end(text_, next);
      } else if (is_document_marker(next) && at(next) == '-') {
        start = next + 3;
      } else {
        break;
      }
    }
    outline_.root = block_node(start, no_parent, false);
    const std::size_t last = token_after(outline_.root.end);
    if (is_document_marker(last)) token_after(last + 3);
    return std::move(outline_);
  }

 private:
  [[nodiscard]] char at(std::size_t offset) const {
    return offset < text_.size() ? text_[offset] : '\0';
  }
  [[nodiscard]] Column column(std::size_t offset) const {
    return static_cast<Column>(offset - line_start(text_, offset));
  }
  [[nodiscard]] bool is_mark(std::size_t offset, char mark) const {
    return at(offset) == mark && is_space(at(offset + 1));
  }
  [[nodiscard]] bool is_property(std::size_t offset) const {
    return at(offset) == '&' || at(offset) == '!';
  }
  [[nodiscard]] bool is_quote(std::size_t offset) const {
    return at(offset) == '"' || at(offset) == '\'';
  }
  [[nodiscard]] bool is_bracket(std::size_t offset) const {
    return at(offset) == '[' || at(offset) == '{';
  }
  [[nodiscard]] bool is_document_marker(std::size_t offset) const {
    if (offset >= text_.size() || (offset > 0 && at(offset - 1) != '\n')) return false;
    const std::string_view mark = text_.substr(offset, 3);
    return (mark == "---" || mark == "...") && is_space(at(offset + 3));
  }
  [[nodiscard]] bool is_end(std::size_t offset) const {
    return offset >= text_.size() || is_document_marker(offset);
  }

  /// Notes the comments on the way, each once however often it is passed.
  std::size_t token_after(std::size_t offset) {
    for (; offset < text_.size(); ++offset) {
      if (at(offset) == '#') {
        const Span comment{offset, line_end(text_, offset)};
        if (outline_.comments.empty() || outline_.comments.back().begin < offset) {
          outline_.comments.push_back(comment);
        }
        offset = comment.end;
      } else if (!is_space(at(offset))) {
        return offset;
      }
    }
    return text_.size();
  }

  /// Of an anchor, a tag or an alias.
  [[nodiscard]] std::size_t name_end(std::size_t offset) const {
    if (text_.substr(offset).starts_with("!<")) {
      offset = std::min(text_.find('>', offset), text_.size());
    }
    while (!is_space(at(offset)) && !is_flow_mark(at(offset))) ++offset;
    return offset;
  }

  [[nodiscard]] std::size_t quoted_end(std::size_t offset) const {
    const char quote = at(offset);
    for (++offset; offset < text_.size(); ++offset) {
      if (quote == '"' ? at(offset) == '\\' : at(offset) == quote && at(offset + 1) == quote) {
        ++offset;
      } else if (at(offset) == quote) {
        return offset + 1;
      }
    }
    return text_.size();
  }

  /// Of the part of a plain scalar that is on one line.
  [[nodiscard]] std::size_t words_end(std::size_t offset, bool in_flow) const {
    std::size_t end = offset;
    for (; offset < text_.size() && at(offset) != '\n'; ++offset) {
      const char letter = at(offset);
      if (is_mark(offset, ':') || (letter == '#' && offset > 0 && is_space(at(offset - 1)))) break;
      if (in_flow && is_flow_mark(at(letter == ':' ? offset + 1 : offset))) break;
      if (!is_space(letter)) end = offset + 1;
    }
    return end;
  }

  [[nodiscard]] std::size_t plain_end(std::size_t offset, Column parent, bool in_flow) const {
    std::size_t end = words_end(offset, in_flow);
    while (at(skip_blanks(text_, end)) == '\n') {
      const std::size_t word = std::min(text_.find_first_not_of(" \t\n", end), text_.size());
      if (is_end(word) || (!in_flow && column(word) <= parent)) break;
      const std::size_t further = words_end(word, in_flow);
      if (further == word) break;
      end = further;
    }
    return end;
  }

  std::size_t block_scalar_end(std::size_t offset, Column parent) {
    Column indent = 0;
    bool keeps_blank_lines = false;
    for (++offset; !is_space(at(offset)); ++offset) {
      if (at(offset) == '+') keeps_blank_lines = true;
      if (is_digit(at(offset))) indent = std::max(parent, Column{0}) + (at(offset) - '0');
    }
    if (const std::size_t next = skip_blanks(text_, offset); at(next) == '#') {
      outline_.comments.push_back({next, line_end(text_, next)});
    }
    std::size_t end = offset;
    for (std::size_t line = line_end(text_, offset) + 1; !is_end(line);
         line = line_end(text_, line) + 1) {
      const std::size_t first = std::min(text_.find_first_not_of(' ', line), text_.size());
      const auto depth = static_cast<Column>(first - line);
      if (first == line_end(text_, line)) {
        if (keeps_blank_lines || (indent > 0 && depth > indent)) end = first;
        continue;
      }
      if (depth <= parent || depth < indent) break;
      if (indent == 0) indent = depth;
      end = line_end(text_, line);
    }
    return end;
  }

  /// The colon of the key that starts here, if one does.
  [[nodiscard]] std::optional<std::size_t> key_colon(std::size_t offset) const {
    while (is_property(offset)) offset = skip_blanks(text_, name_end(offset));
    if (is_bracket(offset) || at(offset) == '|' || at(offset) == '>') return std::nullopt;
    offset = skip_blanks(text_, is_quote(offset) ? quoted_end(offset) : words_end(offset, false));
    return is_mark(offset, ':') ? std::optional(offset) : std::nullopt;
  }

  /// A list under a key may stand at the key's own column.
  OutlineNode block_node(std::size_t head, Column parent, bool is_under_key) {
    const std::size_t begin = token_after(head);
    const bool is_list = is_mark(begin, '-');
    const Column least = parent + (is_list && is_under_key ? 0 : 1);
    if (is_end(begin) || (starts_line(text_, begin) && column(begin) < least)) {
      return empty_at(head);
    }
    if (is_list || is_mark(begin, '?') || key_colon(begin)) {
      return block_collection(head, begin, !is_list);
    }
    if (is_property(begin)) {
      return with_property(block_node(name_end(begin), parent, is_under_key), begin);
    }
    if (at(begin) != '|' && at(begin) != '>') return inline_node(head, begin, parent, false);
    return {Form::block_scalar, head, begin, block_scalar_end(begin, parent), {}, false, {}};
  }

  [[nodiscard]] OutlineNode with_property(OutlineNode node, std::size_t property) const {
    if (at(property) == '!') node.tag = Span{property, name_end(property)};
    return node;
  }

  OutlineNode block_collection(std::size_t head, std::size_t begin, bool is_map) {
    OutlineNode node{Form::block, head, begin, begin, {}, is_map, {}};
    const Column own = column(begin);
    for (std::size_t next = begin; !is_end(next) && column(next) == own;
         next = token_after(node.end)) {
      OutlineEntry entry{next, {}, {}, {}};
      if (!is_map) {
        if (!is_mark(next, '-')) break;
        entry.mark = next + 1;
      } else if (is_mark(next, '?')) {
        entry.value = empty_at(block_node(next + 1, own, false).end);
        const std::size_t colon = token_after(entry.value.end);
        if (is_mark(colon, ':') && column(colon) == own) entry.mark = colon + 1;
      } else if (const auto colon = key_colon(next)) {
        entry.mark = *colon + 1;
      } else {
        break;
      }
      if (entry.mark) entry.value = block_node(*entry.mark, own, is_map);
      node.end = entry.value.end;
      node.entries.push_back(std::move(entry));
    }
    return node;
  }

  OutlineNode inline_node(std::size_t head, std::size_t begin, Column parent, bool in_flow) {
    if (is_bracket(begin)) return flow_collection(head, begin);
    if (at(begin) == '*') return {Form::alias, head, begin, name_end(begin), {}, false, {}};
    const std::size_t end = is_quote(begin) ? quoted_end(begin) : plain_end(begin, parent, in_flow);
    return end == begin ? empty_at(head)
                        : OutlineNode{Form::scalar, head, begin, end, {}, false, {}};
  }

  OutlineNode flow_node(std::size_t head) {
    const std::size_t begin = token_after(head);
    if (is_property(begin)) return with_property(flow_node(name_end(begin)), begin);
    return inline_node(head, begin, no_parent, true);
  }

  OutlineEntry flow_entry(std::size_t begin, bool is_in_map) {
    const bool is_explicit = is_mark(begin, '?');
    OutlineEntry entry{begin, {}, {}, flow_node(is_explicit ? begin + 1 : begin)};
    const std::size_t colon = token_after(entry.value.end);
    if (at(colon) == ':') {
      entry.mark = colon + 1;
      entry.value = flow_node(colon + 1);
    } else if (is_in_map) {
      entry.value = empty_at(entry.value.end);
    }
    if (is_in_map || (!entry.mark && !is_explicit)) return entry;
    return {begin, {}, {}, {Form::pair, begin, begin, entry.value.end, {}, true, {}}};
  }

  OutlineNode flow_collection(std::size_t head, std::size_t begin) {
    OutlineNode node{Form::flow, head, begin, begin, {}, at(begin) == '{', {}};
    std::size_t next = token_after(begin + 1);
    while (next < text_.size() && at(next) != ']' && at(next) != '}') {
      OutlineEntry& entry = node.entries.emplace_back(flow_entry(next, node.is_map));
      next = token_after(entry.value.end);
      if (at(next) != ',') break;
      entry.comma = next;
      next = token_after(next + 1);
    }
    node.end = std::min(next + 1, text_.size());
    return node;
  }

  std::string_view text_;
  Outline outline_;
};

}  // namespace

Outline outline_of(std::string_view text) { return Outliner(text).run(); }

std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

bool starts_line(std::string_view text, std::size_t offset) {
  const std::size_t before = text.substr(0, offset).find_last_not_of(" \t");
  return before == std::string_view::npos || text[before] == '\n';
}

std::size_t skip_blanks(std::string_view text, std::size_t offset) {
  return std::min(text.find_first_not_of(" \t", offset), text.size());
}

}  // namespace kithost::documents
