#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What the Unicode CLDR says of languages. Unicode Technical Standard 35 describes its data.
namespace kits::game_engine {

/// In lower case with dashes, as all tags here are compared.
std::string normalise_tag(std::string_view tag);

/// The tag and then those that it falls back on, normalised: zh-TW gives zh-tw, zh-hant-tw, zh-hant
/// and zh.
std::vector<std::string> tag_lineage(std::string_view tag);

/// The part of a normalised tag before any script or region.
inline std::string_view base_language(std::string_view tag) { return tag.substr(0, tag.find('-')); }

/// A number as it will be written. Its plural form depends on that: "1 star", but "1.0 stars".
struct Digits {
  bool is_negative = false;
  std::string whole;
  std::string fraction;

  /// From a text such as "-12.5", rounded half away from zero. With no `decimals` it keeps up to
  /// three, as CLDR's usual pattern does.
  static Digits round(std::string_view number, std::optional<std::size_t> decimals);
};

constexpr std::array<std::string_view, 6> plural_categories = {"zero", "one",  "two",
                                                               "few",  "many", "other"};

class PluralRules {
 public:
  /// A language that CLDR lacks counts as English does.
  PluralRules() = default;
  explicit PluralRules(std::string_view tag);

  [[nodiscard]] bool is_known() const { return is_known_; }
  /// Whether the language has this one of `plural_categories`.
  [[nodiscard]] bool has(std::string_view category) const;
  [[nodiscard]] std::string_view category_of(const Digits& number) const;

 private:
  /// One for each category in turn, between semicolons. cldr_tables.py has their notation.
  std::string_view conditions_ = ";i=1&v=0";
  bool is_known_ = false;
};

/// By default it is no language's, and writes 1234.5.
struct NumberStyle {
  const char* decimal = ".";
  const char* group = "";
  const char* minus = "-";
  char32_t zero = '0';
  std::uint8_t last_group = 3;
  std::uint8_t other_groups = 3;
  std::uint8_t least_digits = 1;  ///< Before the last group, for there to be any separator.

  static NumberStyle of(std::string_view tag);
  [[nodiscard]] std::string write(const Digits& number) const;
};

}  // namespace kits::game_engine
