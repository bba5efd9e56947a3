#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "documents/location.hpp"
#include "documents/value.hpp"

namespace kithost {

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
  Severity severity = Severity::error;
  std::string code;  ///< Stable, and listed in docs/diagnostics.md.
  std::string message;
  Location location;
  std::string hint;
  /// The hint offers a near miss. Code that swaps hints for its own advice leaves this one alone.
  bool has_near_miss = false;
};

/// Collects every fault of a run, so that a user can mend them all at once.
class Diagnostics {
 public:
  void error(std::string_view code, Location location, std::string message, std::string hint = {});
  void warning(std::string_view code, Location location, std::string message,
               std::string hint = {});
  /// An exact repeat is dropped. Past `limits::diagnostics`, one more says that others were cut.
  void add(Diagnostic diagnostic);
  void append(const Diagnostics& others);

  /// Counts repeats and cut ones too, so a step can compare it before and after.
  [[nodiscard]] std::size_t error_count() const { return error_count_; }
  [[nodiscard]] bool has_errors() const { return error_count_ > 0; }
  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] std::span<const Diagnostic> all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
  std::size_t error_count_ = 0;
};

/// Every failure of the host's public interface. `what()` is the rendered diagnostics.
class Error : public std::exception {
 public:
  explicit Error(Diagnostics diagnostics);
  Error(std::string_view code, Location location, std::string message, std::string hint = {});

  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
  [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }

 private:
  Diagnostics diagnostics_;
  std::string text_;
};

/// For people: "file:line:column: error[code]: message", the source line with a caret, the hint.
/// Each line ends with a newline.
std::string render(const Diagnostic& diagnostic, bool colour = false);
std::string render(const Diagnostics& diagnostics, bool colour = false);

/// For programs: a list of {severity, code, message}, with file, line, column and hint when known.
Value to_value(const Diagnostics& diagnostics);

/// The candidate that `word` is most likely a slip for, or an empty view.
std::string_view closest(std::string_view word, std::span<const std::string> candidates);

/// A hint: `did you mean "x"?`; else the candidates when they are few; else empty.
std::string suggest(std::string_view word, std::span<const std::string> candidates);

/// For a hint that shows a command: `text` as one word of a shell's.
std::string shell_word(const std::string& text);

}  // namespace kithost
