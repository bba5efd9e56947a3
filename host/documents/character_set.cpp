#include "documents/character_set.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

namespace kithost::documents {
namespace {

/// The code points from `first` up to the next run share a property's value.
struct PropertyRun {
  char32_t first : 24;
  char32_t value : 8;
};

struct CaseFold {
  char32_t code;
  char32_t folded;
};

#include "documents/unicode_tables.inc"

template <typename IsWanted>
std::vector<CharacterSet::Range> ranges_where(std::span<const PropertyRun> runs,
                                              std::span<const std::string_view> names,
                                              IsWanted is_wanted) {
  std::vector<CharacterSet::Range> ranges;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (!is_wanted(names[runs[index].value])) continue;
    const char32_t end = index + 1 < runs.size() ? runs[index + 1].first : last_code_point + 1;
    ranges.push_back({runs[index].first, end - 1});
  }
  return ranges;
}

}  // namespace

CharacterSet::CharacterSet(std::vector<Range> ranges) {
  std::ranges::sort(ranges, {}, &Range::first);
  for (const Range& range : ranges) {
    if (!ranges_.empty() && range.first <= ranges_.back().last + 1) {
      ranges_.back().last = std::max(ranges_.back().last, range.last);
    } else {
      ranges_.push_back(range);
    }
  }
}

std::optional<CharacterSet> CharacterSet::posix(std::string_view name) {
  using namespace std::string_view_literals;
  // Each pair of characters is a range.
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 14> classes = {{
      {"alnum", "09AZaz"},
      {"alpha", "AZaz"},
      {"ascii", "\0\x7F"sv},
      {"blank", "\t\t  "},
      {"cntrl", "\0\x1F\x7F\x7F"sv},
      {"digit", "09"},
      {"graph", "!~"},
      {"lower", "az"},
      {"print", " ~"},
      {"punct", "!/:@[`{~"},
      {"space", "\t\r  "},
      {"upper", "AZ"},
      {"word", "09AZ__az"},
      {"xdigit", "09AFaf"},
  }};
  for (const auto& [known, ends] : classes) {
    if (known != name) continue;
    std::vector<Range> ranges;
    for (std::size_t at = 0; at < ends.size(); at += 2) {
      ranges.push_back({static_cast<char32_t>(ends[at]), static_cast<char32_t>(ends[at + 1])});
    }
    return CharacterSet(std::move(ranges));
  }
  return std::nullopt;
}

std::optional<CharacterSet> CharacterSet::unicode(std::string_view name) {
  if (name == "Any") return CharacterSet().complement();
  // "Cn" and "Unknown" are the values of unassigned code points, which no class holds.
  auto ranges = ranges_where(category_runs, category_names, [&](std::string_view category) {
    return category != "Cn" && (category == name || category.substr(0, 1) == name);
  });
  if (ranges.empty() && name != "Unknown") {
    ranges = ranges_where(script_runs, script_names,
                          [&](std::string_view script) { return script == name; });
  }
  if (ranges.empty()) return std::nullopt;
  return CharacterSet(std::move(ranges));
}

bool CharacterSet::contains(char32_t code) const {
  const auto range = std::ranges::lower_bound(ranges_, code, {}, &Range::last);
  return range != ranges_.end() && range->first <= code;
}

CharacterSet CharacterSet::complement() const {
  CharacterSet others;
  char32_t next = 0;
  for (const Range& range : ranges_) {
    if (range.first > next) others.ranges_.push_back({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= last_code_point) others.ranges_.push_back({next, last_code_point});
  return others;
}

CharacterSet CharacterSet::in_any_case() const {
  // Two passes, because several letters may fold to one, as K and the Kelvin sign do to k.
  std::vector<Range> ranges = ranges_;
  for (const CaseFold& fold : case_folds) {
    if (contains(fold.code)) ranges.push_back({fold.folded, fold.folded});
  }
  const CharacterSet with_folded(ranges);
  for (const CaseFold& fold : case_folds) {
    if (with_folded.contains(fold.folded)) ranges.push_back({fold.code, fold.code});
  }
  return CharacterSet(std::move(ranges));
}

}  // namespace kithost::documents
