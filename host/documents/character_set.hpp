#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace kithost::documents {

inline constexpr char32_t last_code_point = 0x10FFFF;

/// A set of Unicode code points, such as a regular expression's `[a-z]`.
class CharacterSet {
 public:
  struct Range {
    char32_t first = 0;
    char32_t last = 0;
  };

  CharacterSet() = default;
  /// The ranges may overlap, and be in any order.
  explicit CharacterSet(std::vector<Range> ranges);

  /// A POSIX class such as "alpha". These hold only ASCII.
  static std::optional<CharacterSet> posix(std::string_view name);
  /// A general category such as "L" or "Lu", a script such as "Greek", or "Any".
  static std::optional<CharacterSet> unicode(std::string_view name);

  [[nodiscard]] bool contains(char32_t code) const;
  [[nodiscard]] CharacterSet complement() const;
  /// Adds the other cases of each letter, by Unicode's simple case folding.
  [[nodiscard]] CharacterSet in_any_case() const;
  /// Sorted, and with gaps between them.
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }

 private:
  std::vector<Range> ranges_;
};

}  // namespace kithost::documents
