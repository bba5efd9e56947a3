#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "documents/diagnostics.hpp"
#include "documents/value.hpp"

namespace kithost {

/// A string that its schema marked with `refersTo`, for the caller to look up.
struct Reference {
  std::string kind;  ///< The keyword's value: a content kind, or "asset".
  std::string id;
  Location location;
};

/// A compiled JSON Schema, draft 7. It is immutable, cheap to copy and safe to share among threads.
class Schema {
 public:
  /// Accepts everything.
  Schema() = default;

  /// Refuses a malformed schema, an unknown keyword, a dangling `$ref` and a `$ref` loop.
  static std::optional<Schema> compile(const Value& source, Diagnostics& diagnostics);

  /// Reports every fault. `subject` names the whole value in messages, as in "a widget".
  bool validate(const Value& value, std::string_view subject, Diagnostics& diagnostics,
                std::vector<Reference>* references = nullptr) const;

  /// Fills in defaults, at any depth, and then validates.
  bool apply(Value& value, std::string_view subject, Diagnostics& diagnostics,
             std::vector<Reference>* references = nullptr) const;

  /// Every `refersTo` in the schema itself, with an empty id, so that the kinds can be checked.
  [[nodiscard]] std::vector<Reference> referred_kinds() const;

  struct Compiled;

 private:
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace kithost
