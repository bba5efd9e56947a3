#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kithost {

/// A Semantic Versioning 2.0 version. Build metadata is kept for display and never compared.
struct Version {
  std::uint64_t major = 0;
  std::uint64_t minor = 0;
  std::uint64_t patch = 0;
  std::vector<std::string> prerelease;
  std::string build;

  static std::optional<Version> parse(std::string_view text);
  [[nodiscard]] std::string to_string() const;

  friend std::weak_ordering operator<=>(const Version& left, const Version& right);
  friend bool operator==(const Version& left, const Version& right);
};

/// A range in npm's syntax. The default is "*".
class VersionRange {
 public:
  static std::optional<VersionRange> parse(std::string_view text);

  /// As in npm, a pre-release matches only beside a comparator that names a pre-release of the
  /// same major, minor and patch.
  [[nodiscard]] bool contains(const Version& version) const;
  [[nodiscard]] const std::string& text() const { return text_; }

  struct Comparator {
    enum class Operator : std::uint8_t { less, less_equal, equal, greater_equal, greater };
    Operator op = Operator::equal;
    Version version;
  };

 private:
  std::string text_ = "*";
  /// Any one of these sets must hold whole.
  std::vector<std::vector<Comparator>> alternatives_ = {{}};
};

}  // namespace kithost
