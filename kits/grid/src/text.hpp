#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <kithost/sdk/format.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kits::grid {

inline constexpr std::string_view blanks = " \t\r\n";

inline std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

inline std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

/// For messages. A long text is cut short.
inline std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  if (text.size() <= longest) return "\"" + std::string(text) + "\"";
  std::size_t end = longest;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // Not within a character.
  return "\"" + std::string(text.substr(0, end)) + "...\"";
}

inline std::string size_text(std::int64_t width, std::int64_t height) {
  return kh::format("{} by {}", width, height);
}

inline std::optional<double> parse_real(std::string_view text) {
  text = trimmed(text);
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

inline constexpr double largest_measure = 1e9;

/// From "0,0 16,8" to x and y by turns. None when the text is malformed.
inline std::optional<std::vector<double>> parse_points(std::string_view text) {
  std::vector<double> all;
  for (std::string_view rest = trimmed(text); !rest.empty();) {
    const std::size_t end = std::min(rest.find(all.size() % 2 == 0 ? ',' : ' '), rest.size());
    const std::optional<double> value = parse_real(rest.substr(0, end));
    rest = trimmed(rest.substr(std::min(end + 1, rest.size())));
    if (!value || std::abs(*value) > largest_measure) return std::nullopt;
    all.push_back(*value);
  }
  if (all.size() % 2 != 0) return std::nullopt;
  return all;
}

/// A property `{$object: NUMBER}` refers to the object that has this number.
inline constexpr std::string_view object_key = "$object";

/// The letter of each bit of a cell's flips, lowest first: horizontal, vertical and diagonal.
inline constexpr std::string_view flip_letters = "hvd";

}  // namespace kits::grid
