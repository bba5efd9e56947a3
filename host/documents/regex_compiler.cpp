#include "documents/regex_compiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "documents/refusal.hpp"
#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

/// Reads a pattern from left to right, and writes its program as it goes. Jumps are relative, so a
/// finished piece of the program can be moved or copied.
class RegexCompiler {
 public:
  explicit RegexCompiler(std::string_view pattern) : rest_(pattern) {}

  Regex::Program compile() {
    if (rest_.size() > most_bytes) refuse(fmt::format("it is longer than {} bytes", most_bytes));
    groups_.emplace_back();
    bool after_repeat = false;
    while (!rest_.empty()) {
      const std::optional<Repeat> count = take_repeat();
      if (count && after_repeat) refuse("one repeat follows another");
      after_repeat = count.has_value();
      count ? repeat_atom(*count) : compile_token();
    }
    if (groups_.size() > 1) refuse("a ( is never closed");
    end_group();
    return std::move(program_);
  }

 private:
  using Op = Regex::Op;
  using Ranges = std::vector<CharacterSet::Range>;

  static constexpr std::size_t most_bytes = 100'000;
  static constexpr std::size_t most_instructions = 100'000;
  static constexpr std::size_t most_ranges = 1'000'000;
  static constexpr std::size_t most_depth = 1000;
  static constexpr std::uint32_t most_repeats = 1000;

  struct Flags {
    bool ignores_case = false;
    bool is_multiline = false;
    bool dot_takes_newline = false;
  };

  struct Group {
    Flags outer_flags;
    std::int32_t start = 0;
    std::int32_t branch_start = 0;
    std::vector<std::int32_t> exits;  ///< The jumps that end its earlier branches.
  };

  struct Repeat {
    std::uint32_t least = 0;
    std::optional<std::uint32_t> most;
  };

  [[noreturn]] static void refuse(std::string reason) { refuse_syntax(0, std::move(reason), {}); }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  char32_t take_character() {
    if (rest_.empty()) refuse("it ends too soon");
    const Character character = character_at(rest_, 0);
    rest_.remove_prefix(character.size);
    return character.code;
  }

  /// Gives the text before `end`, and takes both.
  std::string_view take_through(std::string_view end) {
    const std::size_t size = rest_.find(end);
    if (size == std::string_view::npos) refuse(fmt::format("a {} is missing", end));
    return std::exchange(rest_, rest_.substr(size + end.size())).substr(0, size);
  }

  std::optional<std::uint32_t> take_number(int base, std::size_t least_digits,
                                           std::size_t most_digits) {
    const std::string_view digits = rest_.substr(0, most_digits);
    std::uint32_t number = 0;
    const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    const auto size = static_cast<std::size_t>(result.ptr - digits.data());
    if (result.ec != std::errc() || size < least_digits) return std::nullopt;
    rest_.remove_prefix(size);
    return number;
  }

  [[nodiscard]] std::int32_t here() const {
    return static_cast<std::int32_t>(program_.code.size());
  }

  void emit(Op op, std::int32_t operand = 0) {
    if (program_.code.size() >= most_instructions)
      refuse("it is too large once repeats are expanded");
    program_.code.push_back({op, operand});
  }

  void emit_atom(Op op, std::int32_t operand = 0) {
    atom_start_ = here();
    emit(op, operand);
  }

  void emit_set(CharacterSet set) {
    count_ranges(set);
    emit_atom(Op::character, static_cast<std::int32_t>(program_.sets.size()));
    program_.sets.push_back(std::move(set));
  }

  void emit_literal(char32_t code) { emit_set(apply_case(CharacterSet(Ranges{{code, code}}))); }

  void count_ranges(const CharacterSet& set) {
    ranges_used_ += set.ranges().size();
    if (ranges_used_ > most_ranges) refuse("its character classes are too large");
  }

  void compile_token() {
    if (take("(")) return open_group();
    if (take(")")) return close_group();
    if (take("|")) return start_branch();
    if (take("[")) return emit_set(take_bracketed_class());
    if (take("^")) return emit_atom(flags_.is_multiline ? Op::line_start : Op::text_start);
    if (take("$")) return emit_atom(flags_.is_multiline ? Op::line_end : Op::text_end);
    if (take("\\A")) return emit_atom(Op::text_start);
    if (take("\\z")) return emit_atom(Op::text_end);
    if (take("\\b")) return emit_atom(Op::word_boundary);
    if (take("\\B")) return emit_atom(Op::not_word_boundary);
    if (take(".")) {
      const Ranges left_out = flags_.dot_takes_newline ? Ranges{} : Ranges{{'\n', '\n'}};
      return emit_set(CharacterSet(left_out).complement());
    }
    if (take("\\Q")) {
      while (!rest_.empty() && !take("\\E")) emit_literal(take_character());
    } else if (std::optional<CharacterSet> set = take_escaped_class()) {
      emit_set(std::move(*set));
    } else {
      emit_literal(take_literal());
    }
  }

  void open_group() {
    const Flags outer = flags_;
    if (take("?P<")) {
      if (take_through(">").empty()) refuse("a group's name is empty");
    } else if (take("?")) {
      take_flags();
      if (take(")")) return;  // The flags hold for the rest of the enclosing group.
      if (!take(":")) refuse("this kind of (? group is not supported");
    }
    if (groups_.size() > most_depth) refuse(fmt::format("it nests over {} groups", most_depth));
    groups_.push_back({outer, here(), here(), {}});
    atom_start_.reset();
  }

  void take_flags() {
    const auto take_letters = [&](bool value) {
      for (std::size_t count = 0;; ++count) {
        if (take("i")) {
          flags_.ignores_case = value;
        } else if (take("m")) {
          flags_.is_multiline = value;
        } else if (take("s")) {
          flags_.dot_takes_newline = value;
        } else if (!take("U")) {  // Greed does not change whether there is a match.
          return count;
        }
      }
    };
    take_letters(true);
    if (take("-") && take_letters(false) == 0) refuse("a flag is missing after (?-");
  }

  void start_branch() {
    Group& group = groups_.back();
    emit(Op::jump);
    program_.code.insert(program_.code.begin() + group.branch_start,
                         {Op::split, here() + 1 - group.branch_start});
    group.exits.push_back(here() - 1);
    group.branch_start = here();
    atom_start_.reset();
  }

  void close_group() {
    if (groups_.size() == 1) refuse("a ) closes nothing");
    end_group();
  }

  void end_group() {
    const Group& group = groups_.back();
    for (const std::int32_t exit : group.exits) {
      program_.code[static_cast<std::size_t>(exit)].operand = here() - exit;
    }
    atom_start_ = group.start;
    flags_ = group.outer_flags;
    groups_.pop_back();
  }

  std::optional<Repeat> take_repeat() {
    std::optional<Repeat> count;
    if (take("*")) {
      count = Repeat{0, std::nullopt};
    } else if (take("+")) {
      count = Repeat{1, std::nullopt};
    } else if (take("?")) {
      count = Repeat{0, 1};
    } else {
      count = take_counted_repeat();
    }
    if (count) take("?");
    return count;
  }

  /// Braces around anything but a count are plain text.
  std::optional<Repeat> take_counted_repeat() {
    const auto take_count = [&]() -> std::optional<std::uint32_t> {
      if (take("0")) return 0;
      return take_number(10, 1, 9);
    };
    const std::string_view before = rest_;
    if (const auto least = take("{") ? take_count() : std::nullopt) {
      const Repeat count{*least, take(",") ? take_count() : least};
      if (take("}")) return count;
    }
    rest_ = before;
    return std::nullopt;
  }

  void repeat_atom(const Repeat& count) {
    if (!atom_start_) refuse("a repeat has nothing before it");
    const std::uint32_t copies = count.most.value_or(std::max<std::uint32_t>(count.least, 1));
    if (copies < count.least) refuse("a repeat's counts are in the wrong order");
    if (copies > most_repeats) refuse(fmt::format("a repeat's count is over {}", most_repeats));

    const std::vector atom(program_.code.begin() + *atom_start_, program_.code.end());
    const auto size = static_cast<std::int32_t>(atom.size());
    program_.code.resize(program_.code.size() - atom.size());
    for (std::uint32_t copy = 0; copy < copies; ++copy) {
      // Skipping one optional copy skips the rest too, which keeps the threads few.
      const auto copies_left = static_cast<std::int32_t>(copies - copy);
      if (copy >= count.least) emit(Op::split, copies_left * (size + 1));
      for (const auto& [op, operand] : atom) emit(op, operand);
    }
    if (!count.most) emit(Op::split, -size);
  }

  [[nodiscard]] CharacterSet apply_case(const CharacterSet& set, bool is_negated = false) const {
    const CharacterSet cased = flags_.ignores_case ? set.in_any_case() : set;
    return is_negated ? cased.complement() : cased;
  }

  CharacterSet take_bracketed_class() {
    const bool is_negated = take("^");
    Ranges ranges;
    do {  // A ] that comes first is a member.
      if (rest_.empty()) refuse("a [ is never closed");
      std::optional<CharacterSet> named = take_posix_class();
      if (!named) named = take_escaped_class();
      if (named) {
        count_ranges(*named);
        ranges.insert(ranges.end(), named->ranges().begin(), named->ranges().end());
      } else {
        const char32_t first = take_literal();
        const char32_t last = !rest_.starts_with("-]") && take("-") ? take_literal() : first;
        if (last < first) refuse("a range of characters runs backwards");
        ranges.push_back({first, last});
      }
    } while (!take("]"));
    return apply_case(CharacterSet(std::move(ranges)), is_negated);
  }

  std::optional<CharacterSet> take_posix_class() {
    if (!rest_.starts_with("[:") || rest_.find(":]", 2) == std::string_view::npos) return {};
    take("[:");
    return named_class(take_through(":]"), CharacterSet::posix, false);
  }

  std::optional<CharacterSet> take_escaped_class() {
    const bool is_negated = rest_.size() > 1 && rest_[1] < 'a';
    if (take("\\d") || take("\\D")) return named_class("digit", CharacterSet::posix, is_negated);
    if (take("\\w") || take("\\W")) return named_class("word", CharacterSet::posix, is_negated);
    if (take("\\s") || take("\\S")) {
      return apply_case(CharacterSet({{'\t', '\n'}, {'\f', '\r'}, {' ', ' '}}), is_negated);
    }
    if (!take("\\p") && !take("\\P")) return std::nullopt;
    if (take("{")) return named_class(take_through("}"), CharacterSet::unicode, is_negated);
    std::string letter;
    append_utf8(letter, take_character());
    return named_class(letter, CharacterSet::unicode, is_negated);
  }

  [[nodiscard]] CharacterSet named_class(std::string_view name,
                                         std::optional<CharacterSet> (*find)(std::string_view),
                                         bool is_negated) const {
    const bool has_caret = name.starts_with('^');
    const std::optional<CharacterSet> set = find(name.substr(has_caret ? 1 : 0));
    if (!set)
      refuse(fmt::format("there is no character class \"{}\"", printable(name.substr(0, 40))));
    return apply_case(*set, is_negated != has_caret);
  }

  char32_t take_literal() {
    if (!take("\\")) return take_character();
    const std::string_view escape = rest_;
    const std::optional<char32_t> code = take_escape();
    if (code && *code <= last_code_point) return *code;
    refuse(fmt::format("\\{} is not a valid escape here",
                       printable(escape.substr(0, character_at(escape, 0).size))));
  }

  std::optional<char32_t> take_escape() {
    if (take("u")) return take_number(16, 4, 4);
    if (take("x{")) {
      const auto code = take_number(16, 1, rest_.size());
      return take("}") ? code : std::nullopt;
    }
    if (take("x")) return take_number(16, 2, 2);
    // A lone digit other than 0 would be a back-reference.
    if (const auto octal = take_number(8, rest_.starts_with('0') ? 1 : 2, 3)) return octal;

    const char32_t code = take_character();
    const std::size_t control = std::u32string_view(U"afnrtv").find(code);
    if (control != std::u32string_view::npos) return U"\a\f\n\r\t\v"[control];
    if (code >= 0x80 || CharacterSet::posix("alnum")->contains(code)) return std::nullopt;
    return code;
  }

  std::string_view rest_;
  Regex::Program program_;
  Flags flags_;
  std::vector<Group> groups_;
  std::optional<std::int32_t> atom_start_;  ///< Of what a repeat would apply to.
  std::size_t ranges_used_ = 0;
};

}  // namespace

Regex::Program compile_regex(std::string_view pattern) { return RegexCompiler(pattern).compile(); }

}  // namespace kithost::documents
