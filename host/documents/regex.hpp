#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "documents/character_set.hpp"

namespace kithost::documents {

/// A regular expression in RE2's syntax, for a schema's patterns.
///
/// It runs as a Thompson NFA, so a search takes time in proportion to the text's length times the
/// program's, and nothing recurses. No locale or system table is read, so every platform gives the
/// same verdict. std::regex and Boost.Regex promise neither.
class Regex {
 public:
  enum class Op : std::uint8_t {
    character,  ///< Takes one character of the set numbered `operand`.
    jump,       ///< Goes `operand` instructions forwards, or backwards.
    split,      ///< Both jumps and goes on.
    text_start,
    text_end,
    line_start,
    line_end,
    word_boundary,
    not_word_boundary,
  };

  struct Instruction {
    Op op = Op::character;
    std::int32_t operand = 0;
  };

  /// A thread that runs past the last instruction has matched.
  struct Program {
    std::vector<Instruction> code;
    std::vector<CharacterSet> sets;
  };

  explicit Regex(std::string_view pattern);

  /// Why the pattern cannot be used, or empty. Such a pattern matches nothing.
  [[nodiscard]] const std::string& error() const { return error_; }
  /// Whether any part of the UTF-8 text matches.
  [[nodiscard]] bool search(std::string_view text) const;

 private:
  Program program_;
  std::string error_;
};

}  // namespace kithost::documents
