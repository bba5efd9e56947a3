#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "invocation.hpp"
#include "manifest/manifest.hpp"

namespace kithost::cli::verify {

enum class Status : std::uint8_t { passed, failed, not_exercised };

struct Verdict {
  Status status = Status::not_exercised;
  std::string message;
  std::string_view usual_cause;  ///< Of a failure.
};

/// What a verification has found, as lines, JSON and diagnostics.
class Report {
 public:
  Report(Invocation& invocation, const Manifest& kit) : invocation_(invocation), kit_(kit) {}

  /// Prints its line at once.
  void add(std::string_view check, const Verdict& verdict);
  /// A callback keeps the count of the first run that called it.
  void add_counts(const Value& counts);
  /// Prints the counts and the summary.
  void finish();

 private:
  void show_callbacks();

  Invocation& invocation_;
  const Manifest& kit_;
  Value checks_ = Value::list();
  std::vector<Value> callbacks_;
  std::vector<std::string> not_exercised_;
  Diagnostics failures_;
  std::size_t passes_ = 0;
};

}  // namespace kithost::cli::verify
