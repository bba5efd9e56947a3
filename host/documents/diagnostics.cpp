#include "documents/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "documents/limits.hpp"

namespace kithost {
namespace {

std::string_view path_of(const Location& location) {
  return location.file ? std::string_view(location.file->path) : std::string_view();
}

bool is_repeat(const Diagnostic& left, const Diagnostic& right) {
  return left.location.line == right.location.line &&
         left.location.column == right.location.column && left.severity == right.severity &&
         left.message == right.message && left.code == right.code && left.hint == right.hint &&
         path_of(left.location) == path_of(right.location);
}

Diagnostics one_error(std::string_view code, Location location, std::string message,
                      std::string hint) {
  Diagnostics diagnostics;
  diagnostics.error(code, std::move(location), std::move(message), std::move(hint));
  return diagnostics;
}

}  // namespace

void Diagnostics::error(std::string_view code, Location location, std::string message,
                        std::string hint) {
  add({Severity::error, std::string(code), std::move(message), std::move(location),
       std::move(hint)});
}

void Diagnostics::warning(std::string_view code, Location location, std::string message,
                          std::string hint) {
  add({Severity::warning, std::string(code), std::move(message), std::move(location),
       std::move(hint)});
}

void Diagnostics::add(Diagnostic diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  if (is_error) ++error_count_;
  if (all_.size() > limits::diagnostics) {
    // A run that failed must show an error, even when only warnings found room.
    if (is_error) all_.back().severity = Severity::error;
    return;
  }
  const auto repeats = [&](const Diagnostic& known) { return is_repeat(known, diagnostic); };
  if (std::ranges::any_of(all_, repeats)) return;

  if (all_.size() == limits::diagnostics) {
    diagnostic.code = "too-many-diagnostics";
    diagnostic.message =
        fmt::format("only the first {} errors and warnings are shown", limits::diagnostics);
    diagnostic.location = {};
    diagnostic.hint = "fix these, and run again to see the rest";
  }
  all_.push_back(std::move(diagnostic));
}

void Diagnostics::append(const Diagnostics& others) {
  const std::size_t errors = error_count_ + others.error_count_;
  if (&others != this) {
    for (const Diagnostic& diagnostic : others.all_) add(diagnostic);
  }
  error_count_ = errors;
}

Error::Error(Diagnostics diagnostics)
    : diagnostics_(std::move(diagnostics)), text_(render(diagnostics_)) {}

Error::Error(std::string_view code, Location location, std::string message, std::string hint)
    : Error(one_error(code, std::move(location), std::move(message), std::move(hint))) {}

Value to_value(const Diagnostics& diagnostics) {
  Value list = Value::list();
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    Value& entry = list.push_back(Value::map());
    entry.set("severity", diagnostic.severity == Severity::error ? "error" : "warning");
    entry.set("code", diagnostic.code);
    entry.set("message", diagnostic.message);
    const Location& location = diagnostic.location;
    if (!path_of(location).empty()) entry.set("file", path_of(location));
    if (location.line != 0) entry.set("line", std::int64_t{location.line});
    if (location.column != 0) entry.set("column", std::int64_t{location.column});
    if (!diagnostic.hint.empty()) entry.set("hint", diagnostic.hint);
  }
  return list;
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_';
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

}  // namespace kithost
