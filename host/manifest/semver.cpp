#include "manifest/semver.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <tuple>

namespace kithost {
namespace {

using Comparator = VersionRange::Comparator;
using Operator = Comparator::Operator;
using Comparators = std::vector<Comparator>;

constexpr std::string_view spaces = " \t\n\r\f\v";
constexpr std::size_t npos = std::string_view::npos;

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = text.find(separator); at != npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.push_back(text);
  return parts;
}

bool is_numeric(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == npos;
}

bool has_leading_zero(std::string_view text) {
  return is_numeric(text) && text.size() > 1 && text.front() == '0';
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || letter == '-';
  });
}

/// Numbers are compared as text, so that none is too long.
std::weak_ordering compare_identifiers(const std::string& left, const std::string& right) {
  const bool left_numeric = is_numeric(left);
  if (left_numeric != is_numeric(right)) {
    return left_numeric ? std::weak_ordering::less : std::weak_ordering::greater;
  }
  if (left_numeric && left.size() != right.size()) return left.size() <=> right.size();
  return left <=> right;
}

auto numbers_of(const Version& version) {
  return std::tie(version.major, version.minor, version.patch);
}

/// A version whose last numbers may be left out or be wildcards. Those read as zero.
struct Partial {
  Version version;
  std::size_t known = 0;

  [[nodiscard]] bool is_whole() const { return known == 3; }
};

std::optional<Partial> parse_partial(std::string_view text) {
  Partial partial;
  Version& version = partial.version;
  const bool has_suffix = text.find_first_of("+-") != npos;
  if (const std::size_t plus = text.find('+'); plus != npos) {
    version.build = text.substr(plus + 1);
    if (!std::ranges::all_of(split(version.build, "."), is_identifier)) return std::nullopt;
    text = text.substr(0, plus);
  }
  if (const std::size_t dash = text.find('-'); dash != npos) {
    for (const std::string_view identifier : split(text.substr(dash + 1), ".")) {
      if (!is_identifier(identifier) || has_leading_zero(identifier)) return std::nullopt;
      version.prerelease.emplace_back(identifier);
    }
    text = text.substr(0, dash);
  }

  const std::vector<std::string_view> parts = split(text, ".");
  if (parts.size() > 3 || (has_suffix && parts.size() < 3)) return std::nullopt;
  const std::array numbers = {&version.major, &version.minor, &version.patch};
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::string_view part = parts[index];
    if (part == "x" || part == "X" || part == "*") continue;
    std::uint64_t number = 0;
    if (!is_numeric(part) || has_leading_zero(part) ||
        std::from_chars(part.data(), part.data() + part.size(), number).ec != std::errc()) {
      return std::nullopt;
    }
    if (partial.known == index) *numbers[partial.known++] = number;
  }
  if (!partial.is_whole()) version.prerelease.clear();
  return partial;
}

std::optional<Partial> parse_operand(std::string_view text) {
  return parse_partial(text.substr(std::min(text.find_first_not_of("v="), text.size())));
}

/// The first release that differs from `version` within its first `count` numbers, if any does.
std::optional<Version> release_after(const Version& version, std::size_t count) {
  std::array numbers = {version.major, version.minor, version.patch};
  while (count > 0 && numbers[count - 1] == std::numeric_limits<std::uint64_t>::max()) --count;
  if (count == 0) return std::nullopt;
  ++numbers[count - 1];
  for (std::size_t index = count; index < numbers.size(); ++index) numbers[index] = 0;
  return Version{numbers[0], numbers[1], numbers[2], {}, {}};
}

/// Shuts out the pre-releases of `version` too.
Comparator before_any(Version version) {
  version.prerelease = {"0"};
  return {Operator::less, std::move(version)};
}

void add_floor(Comparators& set, const Version& version) {
  if (version != Version{}) set.push_back({Operator::greater_equal, version});
}

void add_ceiling(Comparators& set, const Version& version, std::size_t fixed_numbers) {
  if (auto next = release_after(version, fixed_numbers)) set.push_back(before_any(*next));
}

/// A caret fixes every number up to the first that is not zero.
std::size_t numbers_fixed_by_caret(const Partial& partial) {
  const Version& version = partial.version;
  const std::size_t first = version.major != 0 ? 1 : (version.minor != 0 ? 2 : 3);
  return std::min(first, partial.known);
}

bool add_comparison(Comparators& set, std::string_view sign, std::string_view operand) {
  const std::optional<Partial> partial = parse_operand(operand);
  if (!partial) return false;
  const Version& version = partial->version;
  const bool whole = partial->is_whole();

  if (sign == "^") {
    add_floor(set, version);
    add_ceiling(set, version, numbers_fixed_by_caret(*partial));
  } else if (sign == "~" || sign == "~>") {
    add_floor(set, version);
    add_ceiling(set, version, std::min<std::size_t>(partial->known, 2));
  } else if (sign == ">=") {
    add_floor(set, version);
  } else if (sign == "<") {
    set.push_back(whole ? Comparator{Operator::less, version} : before_any(version));
  } else if (whole) {
    const Operator op =
        sign == ">" ? Operator::greater : (sign == "<=" ? Operator::less_equal : Operator::equal);
    set.push_back({op, version});
  } else if (sign == ">") {
    const std::optional<Version> next = release_after(version, partial->known);
    set.push_back(next ? Comparator{Operator::greater_equal, *next} : before_any({}));
  } else {
    if (sign != "<=") add_floor(set, version);
    add_ceiling(set, version, partial->known);
  }
  return true;
}

std::string_view leading_sign(std::string_view word) {
  for (const std::string_view sign : {">=", "<=", "~>", ">", "<", "=", "~", "^"}) {
    if (word.starts_with(sign)) return sign;
  }
  return {};
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(spaces); start != npos;) {
    const std::size_t end = text.find_first_of(spaces, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(spaces, end);
  }
  return words;
}

std::optional<Comparators> parse_alternative(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  Comparators set;
  if (words.size() == 3 && words[1] == "-") {
    if (add_comparison(set, ">=", words[0]) && add_comparison(set, "<=", words[2])) return set;
    return std::nullopt;
  }
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view sign = leading_sign(words[index]);
    std::string_view operand = words[index].substr(sign.size());
    if (operand.empty() && index + 1 < words.size()) operand = words[++index];
    if (!add_comparison(set, sign, operand)) return std::nullopt;
  }
  return set;
}

bool holds(const Comparator& comparator, const Version& version) {
  switch (comparator.op) {
    case Operator::less: return version < comparator.version;
    case Operator::less_equal: return version <= comparator.version;
    case Operator::equal: return version == comparator.version;
    case Operator::greater_equal: return version >= comparator.version;
    case Operator::greater: return version > comparator.version;
  }
  return false;
}

bool holds_whole(const Comparators& set, const Version& version) {
  bool invited = version.prerelease.empty();
  for (const Comparator& comparator : set) {
    if (!holds(comparator, version)) return false;
    const Version& bound = comparator.version;
    if (!bound.prerelease.empty() && numbers_of(bound) == numbers_of(version)) invited = true;
  }
  return invited;
}

}  // namespace

std::optional<Version> Version::parse(std::string_view text) {
  std::optional<Partial> partial = parse_partial(text);
  if (!partial || !partial->is_whole()) return std::nullopt;
  return std::move(partial->version);
}

std::string Version::to_string() const {
  std::string text =
      std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
  for (std::size_t index = 0; index < prerelease.size(); ++index) {
    text += index == 0 ? '-' : '.';
    text += prerelease[index];
  }
  if (!build.empty()) text += '+' + build;
  return text;
}

std::weak_ordering operator<=>(const Version& left, const Version& right) {
  if (numbers_of(left) != numbers_of(right)) return numbers_of(left) <=> numbers_of(right);
  if (left.prerelease.empty() != right.prerelease.empty()) {
    return left.prerelease.empty() ? std::weak_ordering::greater : std::weak_ordering::less;
  }
  return std::lexicographical_compare_three_way(left.prerelease.begin(), left.prerelease.end(),
                                                right.prerelease.begin(), right.prerelease.end(),
                                                compare_identifiers);
}

bool operator==(const Version& left, const Version& right) { return std::is_eq(left <=> right); }

std::optional<VersionRange> VersionRange::parse(std::string_view text) {
  VersionRange range;
  range.text_ = text;
  range.alternatives_.clear();
  bool has_wildcard = false;
  for (const std::string_view alternative : split(text, "||")) {
    std::optional<Comparators> set = parse_alternative(alternative);
    if (!set) return std::nullopt;
    has_wildcard = has_wildcard || set->empty();
    range.alternatives_.push_back(std::move(*set));
  }
  // npm reduces such a range to "*", which takes no pre-release.
  if (has_wildcard) range.alternatives_.assign(1, {});
  return range;
}

bool VersionRange::contains(const Version& version) const {
  return std::ranges::any_of(alternatives_,
                             [&](const Comparators& set) { return holds_whole(set, version); });
}

}  // namespace kithost
