#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "documents/documents.hpp"
#include "yaml/yaml.hpp"

namespace kithost {

// GoogleTest finds this by name.
inline void PrintTo(const Value& value, std::ostream* out) { *out << to_json(value); }

namespace document_tests {

/// Throws when the text is faulty, which fails the test with the rendered diagnostics.
inline Value parse(std::string_view text, Syntax syntax = Syntax::yaml) {
  Diagnostics diagnostics;
  std::optional<Value> value = parse_document(text, syntax, "test", diagnostics);
  if (!value) throw Error(diagnostics);
  return std::move(*value);
}

inline std::string position(const Location& location) {
  return std::to_string(location.line) + ':' + std::to_string(location.column);
}

/// "code line:column" for each diagnostic, joined by commas.
inline std::string summary(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (!text.empty()) text += ", ";
    if (diagnostic.severity == Severity::warning) text += "warning ";
    text += diagnostic.code + ' ' + position(diagnostic.location);
  }
  return text;
}

inline std::string repeat(std::string_view text, std::size_t count) {
  std::string repeated;
  for (std::size_t index = 0; index < count; ++index) repeated += text;
  return repeated;
}

}  // namespace document_tests
}  // namespace kithost
