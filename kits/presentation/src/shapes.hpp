#pragma once

#include <optional>

#include "art.hpp"

namespace kits::presentation {

/// What is known of a value before play. Of a personal query's result, the texts and free-form
/// values may follow the user's language and settings, and the other fields of a record may not.
struct Shape {
  /// Its fields or its items'. Null when there are none known.
  const kh::RecordInfo* record = nullptr;
  bool is_list = false;
  bool is_personal = false;

  /// Of a query's result. A name that is no verb has no known shape.
  static Shape of_query(const kh::Game& game, std::string_view verb);
  static bool is_verb(const kh::Game& game, std::string_view name);

  [[nodiscard]] bool is_all_personal() const { return is_personal && record == nullptr; }
  [[nodiscard]] Shape row() const;
  /// None when it is known to have no such member.
  [[nodiscard]] std::optional<Shape> member(std::string_view key) const;
  /// The value without all that follows the user.
  [[nodiscard]] Value impersonal(const kh::Context& context, const Value& value) const;
};

struct Local {
  std::string name;
  Shape shape;
};
using Locals = std::vector<Local>;

/// Where some code reads what follows the user.
struct PersonalUse {
  Node where;
  std::string path;
};

/// The words of an expression that may be paths.
std::vector<std::string_view> paths_in(std::string_view text);
inline bool is_one_path(std::string_view text) {
  const auto paths = paths_in(text);
  return paths.size() == 1 && paths[0].size() == text.size();
}

/// A path that begins with no local has no known shape. A field that is missing is reported.
Shape shape_at(const kh::Game& game, const Locals& locals, std::string_view path,
               const Node& where);

/// Checks the fields that conditions, actions or a value read, and gives the first personal one.
std::optional<PersonalUse> check_fields(const kh::Game& game, const Locals& locals,
                                        const Node& code, bool is_path = false);

/// Whether the code might use this name.
bool mentions(const Node& code, std::string_view name);

}  // namespace kits::presentation
