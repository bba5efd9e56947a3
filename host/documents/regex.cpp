#include "documents/regex.hpp"

#include "documents/refusal.hpp"
#include "documents/regex_compiler.hpp"
#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

bool is_word_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return false;
  const char c = text[offset];
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool assertion_holds(Regex::Op op, std::string_view text, std::size_t offset) {
  switch (op) {
    case Regex::Op::text_start: return offset == 0;
    case Regex::Op::text_end: return offset == text.size();
    case Regex::Op::line_start: return offset == 0 || text[offset - 1] == '\n';
    case Regex::Op::line_end: return offset == text.size() || text[offset] == '\n';
    default: break;
  }
  const bool is_boundary = (offset > 0 && is_word_at(text, offset - 1)) != is_word_at(text, offset);
  return is_boundary == (op == Regex::Op::word_boundary);
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  try {
    program_ = compile_regex(pattern);
  } catch (const Refusal& refusal) {
    error_ = refusal.message;
  }
}

bool Regex::search(std::string_view text) const {
  if (!error_.empty()) return false;
  const std::vector<Instruction>& code = program_.code;
  // Each instruction runs at most once at each offset, which is what bounds the time.
  std::vector<std::size_t> last_run_at(code.size(), std::string_view::npos);
  std::vector<std::int32_t> threads;
  std::vector<std::int32_t> survivors;

  for (std::size_t offset = 0; offset <= text.size();) {
    const bool at_end = offset == text.size();
    const Character next = at_end ? Character{} : character_at(text, offset);
    threads.push_back(0);  // A match may start anywhere.
    while (!threads.empty()) {
      const std::int32_t thread = threads.back();
      threads.pop_back();
      const auto index = static_cast<std::size_t>(thread);
      if (index == code.size()) return true;
      if (last_run_at[index] == offset) continue;
      last_run_at[index] = offset;

      const auto [op, operand] = code[index];
      if (op == Op::character) {
        if (!at_end && program_.sets[static_cast<std::size_t>(operand)].contains(next.code)) {
          survivors.push_back(thread + 1);
        }
      } else if (op == Op::jump || op == Op::split) {
        threads.push_back(thread + operand);
        if (op == Op::split) threads.push_back(thread + 1);
      } else if (assertion_holds(op, text, offset)) {
        threads.push_back(thread + 1);
      }
    }
    threads.swap(survivors);
    offset += next.size;
  }
  return false;
}

}  // namespace kithost::documents
