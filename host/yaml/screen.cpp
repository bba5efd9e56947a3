#include "yaml/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "documents/limits.hpp"
#include "documents/refusal.hpp"
#include "documents/tree_builder.hpp"
#include "documents/unicode.hpp"
#include "yaml/characters.hpp"

namespace kithost::documents {
namespace {

constexpr const char* quote_hint = "if this is text, put all of it in quotes";

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

void check_control_characters(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const auto byte = static_cast<unsigned char>(text[offset]);
    if (byte >= 0x20 || byte == '\n' || byte == '\t') continue;
    refuse_syntax(offset, fmt::format("YAML cannot hold the control character U+{:04X}", byte),
                  fmt::format("remove it, or write \\x{:02x} inside double quotes", byte));
  }
}

class Screen {
 public:
  explicit Screen(std::string_view text) : text_(text) {
    // Otherwise a block scalar on the last line would lose its line break.
    if (!text_.ends_with('\n')) text_ += '\n';
  }

  std::string run() {
    for (skip_space(); offset_ < text_.size(); skip_space()) {
      if (is_document_marker(offset_)) {
        pass_document_marker();
      } else if (in_flow()) {
        pass_flow_token();
      } else {
        pass_block_token();
      }
    }
    require_closed_brackets();
    return std::move(text_);
  }

 private:
  /// How much of an entry between brackets has been seen.
  enum class Entry : std::uint8_t { nothing, question_mark, key, colon, value };

  struct Bracket {
    std::size_t offset = 0;
    Entry entry = Entry::nothing;
  };

  /// The start of a block node, which is a key if a colon follows it.
  struct NodeStart {
    std::size_t offset = 0;
    std::ptrdiff_t column = 0;
  };

  [[nodiscard]] char at(std::size_t offset) const {
    return offset < text_.size() ? text_[offset] : '\0';
  }
  [[nodiscard]] bool in_flow() const { return !brackets_.empty(); }
  [[nodiscard]] std::ptrdiff_t column() const {
    return static_cast<std::ptrdiff_t>(offset_ - line_start_);
  }
  [[nodiscard]] std::size_t skip(const char* letters, std::size_t from) const {
    return std::min(text_.find_first_not_of(letters, from), text_.size());
  }
  [[nodiscard]] bool starts_line() const {
    return offset_ == line_start_ || text_.find_last_not_of(' ', offset_ - 1) + 1 <= line_start_;
  }
  [[nodiscard]] bool is_indented(std::size_t line) const {
    return static_cast<std::ptrdiff_t>(skip(" ", line) - line) > parent_column_;
  }
  [[nodiscard]] bool is_document_marker(std::size_t offset) const {
    if (offset > 0 && text_[offset - 1] != '\n') return false;
    const std::string_view mark = std::string_view(text_).substr(offset, 3);
    return (mark == "---" || mark == "...") && is_space(at(offset + 3));
  }
  [[nodiscard]] bool is_value_colon(std::size_t offset) const {
    const char next = at(offset + 1);
    return at(offset) == ':' && (is_space(next) || (in_flow() && is_flow_mark(next)));
  }

  void skip_space() {
    for (; offset_ < text_.size(); ++offset_) {
      if (text_[offset_] == '#') offset_ = text_.find('\n', offset_);
      if (text_[offset_] == '\n') {
        line_start_ = offset_ + 1;
        if (!in_flow()) node_.reset();
      } else if (text_[offset_] == '\t') {
        pass_tabs();
      } else if (text_[offset_] != ' ') {
        return;
      }
    }
  }

  /// yaml-cpp trips on some tabs that only separate, so they become spaces.
  void pass_tabs() {
    const std::size_t end = skip(" \t", offset_);
    if (starts_line() && !in_flow() && at(end) != '\n' && at(end) != '#') {
      refuse_syntax(offset_, "this line is indented with a tab",
                    "YAML is indented with spaces only; replace each tab with spaces");
    }
    std::fill(text_.data() + offset_, text_.data() + end, ' ');
    offset_ = end - 1;
  }

  void pass_document_marker() {
    require_closed_brackets();
    offset_ += 3;
    parent_column_ = -1;
    value_is_due_ = true;
    properties_ = 0;
  }

  void require_closed_brackets() const {
    if (!in_flow()) return;
    const std::size_t offset = brackets_.back().offset;
    refuse_syntax(offset, "this bracket is never closed",
                  fmt::format("add the missing {}", at(offset) == '[' ? ']' : '}'));
  }

  void pass_block_token() {
    const char letter = text_[offset_];
    if (letter == '%' && column() == 0) {
      offset_ = text_.find('\n', offset_);
      return;
    }
    if ((letter == '-' || letter == '?' || letter == ':') && is_space(at(offset_ + 1))) {
      parent_column_ = letter == ':' && node_ ? node_->column : column();
      value_is_due_ = true;
      properties_ = 0;
      node_.reset();
      ++offset_;
      return;
    }
    if (!node_) node_ = NodeStart{offset_, column()};
    if (letter == '|' || letter == '>') {
      pass_block_scalar();
    } else if (pass_node()) {
      end_block_node();
    }
  }

  void pass_flow_token() {
    const char letter = text_[offset_];
    Entry& entry = brackets_.back().entry;
    if (letter == ']' || letter == '}') {
      close_bracket();
    } else if (letter == ',') {
      if (entry == Entry::nothing && properties_ == 0) {
        refuse_syntax(offset_, "a value is missing before this comma", "remove the extra comma");
      }
      count_flow_entry();
      pass_flow_mark(Entry::nothing);
    } else if (letter == '?' && entry == Entry::nothing && is_space(at(offset_ + 1))) {
      pass_flow_mark(Entry::question_mark);
    } else if (is_value_colon(offset_) || (letter == ':' && entry == Entry::key)) {
      if (entry >= Entry::colon) refuse_inside_brackets("this entry has a second colon");
      const bool after_word =
          std::string_view("\"' \n").find(at(offset_ - 1)) == std::string_view::npos;
      if (after_word && (at(offset_ + 1) == '[' || at(offset_ + 1) == '{')) {
        refuse_syntax(offset_, "a space is missing after this colon", "write key: value");
      }
      pass_flow_mark(Entry::colon);
    } else if (entry == Entry::key || entry == Entry::value) {
      refuse_inside_brackets("a comma is missing before this");
    } else if (pass_node()) {
      end_flow_node();
    }
  }

  /// yaml-cpp may hold every token between brackets before it gives the first event.
  void count_flow_entry() {
    if (++flow_entries_ > limits::document_nodes) refuse_node_count(offset_);
  }

  void pass_flow_mark(Entry entry) {
    brackets_.back().entry = entry;
    properties_ = 0;
    ++offset_;
  }

  [[noreturn]] void refuse_inside_brackets(const char* message) const {
    // A line that is back at the margin shows that the author took the brackets for closed.
    if (brackets_.back().offset < line_start_ && !is_indented(line_start_)) {
      require_closed_brackets();
    }
    refuse_syntax(offset_, message,
                  "put a comma between entries, and quotes around text that holds punctuation");
  }

  void open_bracket() {
    if (brackets_.size() >= limits::document_depth) refuse_depth(offset_);
    brackets_.push_back({offset_++, Entry::nothing});
    properties_ = 0;
  }

  void close_bracket() {
    if (brackets_.back().entry != Entry::nothing) count_flow_entry();
    brackets_.pop_back();
    ++offset_;
    if (in_flow()) {
      end_flow_node();
    } else {
      end_block_node();
    }
  }

  /// True when a whole node was passed, rather than its anchor, tag or opening bracket.
  bool pass_node() {
    switch (text_[offset_]) {
      case '[':
      case '{': open_bracket(); return false;
      case '&':
      case '!': pass_property(); return false;
      case '*': pass_name(); return true;
      case '"':
      case '\'': pass_quoted_scalar(); return true;
      // yaml-cpp would read empty documents for ever.
      case ',': refuse_syntax(offset_, "a value cannot start with a comma", quote_hint);
      default: pass_plain_scalar(); return true;
    }
  }

  void pass_property() {
    // A map and its first key may each have an anchor and a tag.
    if (++properties_ > 4) {
      refuse_syntax(offset_, "a value can have only one anchor and one tag", quote_hint);
    }
    if (text_.compare(offset_, 2, "!<") == 0) offset_ = text_.find_first_of("> \n", offset_) - 1;
    pass_name();
  }

  void pass_name() {
    ++offset_;
    while (!is_space(at(offset_)) && !is_flow_mark(at(offset_))) ++offset_;
  }

  void end_flow_node() {
    Entry& entry = brackets_.back().entry;
    entry = entry == Entry::colon ? Entry::value : Entry::key;
    properties_ = 0;
  }

  void end_block_node() {
    properties_ = 0;
    const std::size_t next = skip(" \t", offset_);
    if (is_value_colon(next)) return;
    if (at(next) == ':') {
      refuse_syntax(next, "a space is missing after this colon", "write key: value");
    }
    if (at(next) != '\n' && at(next) != '#') {
      refuse_syntax(next, "there is more text after the end of the value",
                    "remove it; or put quotes around all of the text, of a kind not used inside");
    }
    require_key();
  }

  void require_key() {
    const NodeStart node = node_.value_or(NodeStart{offset_, column()});
    if (!value_is_due_ || node.column <= parent_column_) {
      refuse_syntax(node.offset, "this line is neither a key with a value nor a list entry",
                    "write key: value, with a space after the colon, or check the indentation");
    }
    value_is_due_ = false;
    // yaml-cpp expects a key after an anchor or a tag, and then misjudges the indentation of a
    // scalar's later lines. After a tab it expects none.
    const bool has_property = at(node.offset) == '&' || at(node.offset) == '!';
    if (has_property && at(node.offset - 1) == ' ') text_[node.offset - 1] = '\t';
  }

  void pass_quoted_scalar() {
    const std::size_t start = offset_;
    const char quote = text_[start];
    const auto refuse = [&] {
      refuse_syntax(start, "this quote is not closed",
                    fmt::format("add the closing {}; text that goes on over several lines must be "
                                "indented",
                                quote));
    };
    for (++offset_; offset_ < text_.size(); ++offset_) {
      const char letter = text_[offset_];
      if (letter == '\n') {
        line_start_ = offset_ + 1;
        const bool is_empty = at(skip(" \t", line_start_)) == '\n';
        if (is_document_marker(line_start_) || (!is_empty && !is_indented(line_start_))) refuse();
      } else if (quote == '"' ? letter == '\\' && at(offset_ + 1) != '\n'
                              : letter == '\'' && at(offset_ + 1) == '\'') {
        ++offset_;
      } else if (letter == quote) {
        ++offset_;
        return;
      }
    }
    refuse();
  }

  void pass_block_scalar() {
    require_key();
    properties_ = 0;
    offset_ = text_.find('\n', offset_);
    while (offset_ + 1 < text_.size()) {
      const std::size_t line = offset_ + 1;
      const bool is_empty = at(skip(" ", line)) == '\n';
      if (is_document_marker(line) || (!is_empty && !is_indented(line))) return;
      offset_ = text_.find('\n', line);
    }
  }

  void pass_plain_scalar() {
    check_for_false_space();
    for (;; ++offset_) {
      const char letter = text_[offset_];
      if (letter == '\n' && !continue_plain_scalar()) return;
      if (letter == '\n') continue;
      if (is_value_colon(offset_) || (in_flow() && is_flow_mark(letter))) return;
      if (is_blank(letter) && at(offset_ + 1) == '#') return;
      if (letter == '?' && in_flow()) text_[offset_] = hidden_question_mark;
    }
  }

  /// At a line break: moves to just before the scalar's next word, if it has one.
  bool continue_plain_scalar() {
    const std::size_t word = skip(" \t\n", offset_);
    const std::size_t line = text_.rfind('\n', word - 1) + 1;
    if (word == text_.size() || at(word) == '#' || is_document_marker(word)) return false;
    if (!in_flow() && !is_indented(line)) return false;
    for (; offset_ < word; ++offset_) {
      if (text_[offset_] == '\t') text_[offset_] = ' ';
    }
    line_start_ = line;
    offset_ = word - 1;
    return true;
  }

  /// Text pasted from a web page often holds spaces that YAML takes for letters.
  void check_for_false_space() const {
    if (!starts_line()) return;
    refuse_false_space(offset_);
    const std::size_t word_end = text_.find_first_of(": \n", offset_);
    if (at(word_end) == ':') refuse_false_space(word_end + 1);
  }

  void refuse_false_space(std::size_t offset) const {
    const auto code = static_cast<std::uint32_t>(character_at(text_, offset).code);
    if (code == 0xA0 || code == 0x3000 || code == 0xFEFF || (code >= 0x2000 && code <= 0x200B)) {
      refuse_syntax(offset, fmt::format("this is U+{:04X}, which only looks like a space", code),
                    "delete it, and type an ordinary space");
    }
  }

  std::string text_;
  std::size_t offset_ = 0;
  std::size_t line_start_ = 0;
  std::ptrdiff_t parent_column_ = -1;  ///< Of the key or dash that the next value belongs to.
  bool value_is_due_ = true;
  std::optional<NodeStart> node_;
  int properties_ = 0;  ///< Anchors and tags in a row.
  std::vector<Bracket> brackets_;
  std::size_t flow_entries_ = 0;
};

}  // namespace

std::string screen_yaml(std::string_view text) {
  check_control_characters(text);
  return Screen(text).run();
}

}  // namespace kithost::documents
