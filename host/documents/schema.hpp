#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "documents/diagnostics.hpp"
#include "documents/value.hpp"

namespace kithost {

/// A string that its schema marked with one of `reference_keywords`, for the caller to look up.
struct Reference {
  enum class Role : std::uint8_t { refers_to, defines, mentions };

  std::string kind;  ///< The keyword's value: a content kind, "asset", or a set of names.
  std::string id;
  Location location;
  Role role = Role::refers_to;
};

/// In the order of `Reference::Role`.
inline constexpr std::array<std::string_view, 3> reference_keywords = {"refersTo", "defines",
                                                                       "mentions"};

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

  /// Every such keyword in the schema itself, with an empty id, so that the kinds can be checked.
  [[nodiscard]] std::vector<Reference> referred_kinds() const;

  struct Compiled;

 private:
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace kithost
