#include <algorithm>
#include <array>
#include <tuple>

#include "documents/diagnostics.hpp"
#include "documents/unicode.hpp"

namespace kithost {
namespace {

/// Longer text is not a name that someone mistyped.
constexpr std::size_t longest_word = 128;
constexpr std::size_t most_slips = 3;
constexpr std::size_t most_listed = 8;

std::string fold(std::string_view word) {
  std::string folded = documents::ascii_lower(word);
  std::erase_if(folded, [](char letter) { return letter == '-' || letter == '_'; });
  return folded;
}

/// Damerau-Levenshtein distance, in which no letter is edited twice. Stops once past `limit`.
std::size_t count_slips(std::string_view left, std::string_view right, std::size_t limit) {
  if (left.size() > right.size() + limit || right.size() > left.size() + limit) return limit + 1;

  std::array<std::array<std::uint8_t, longest_word + 1>, 3> rows{};
  for (std::size_t column = 0; column <= right.size(); ++column) {
    rows[0][column] = static_cast<std::uint8_t>(column);
  }
  for (std::size_t row = 1; row <= left.size(); ++row) {
    auto& current = rows[row % 3];
    const auto& above = rows[(row + 2) % 3];
    const auto& two_above = rows[(row + 1) % 3];
    current[0] = static_cast<std::uint8_t>(row);
    std::uint8_t fewest = current[0];
    for (std::size_t column = 1; column <= right.size(); ++column) {
      const int changed = left[row - 1] == right[column - 1] ? 0 : 1;
      int slips =
          std::min({above[column] + 1, current[column - 1] + 1, above[column - 1] + changed});
      const bool swapped = row > 1 && column > 1 && left[row - 1] == right[column - 2] &&
                           left[row - 2] == right[column - 1];
      if (swapped) slips = std::min(slips, two_above[column - 2] + 1);
      current[column] = static_cast<std::uint8_t>(slips);
      fewest = std::min(fewest, current[column]);
    }
    if (fewest > limit) return limit + 1;
  }
  return rows[left.size() % 3][right.size()];
}

}  // namespace

std::string_view closest(std::string_view word, std::span<const std::string> candidates) {
  if (word.empty() || word.size() > longest_word) return {};
  const std::string folded_word = fold(word);

  // Ties go to the nearer spelling and then to the alphabet, never to the order of candidates.
  std::tuple<std::size_t, std::size_t, std::string_view> best{most_slips + 1, 0, {}};
  for (const std::string& candidate : candidates) {
    if (candidate.size() > longest_word) continue;
    const std::string folded = fold(candidate);
    const std::size_t limit = std::min(std::max(folded.size(), folded_word.size()) / 3, most_slips);
    const std::size_t slips = count_slips(folded_word, folded, limit);
    if (slips > limit) continue;
    best = std::min(best, {slips, count_slips(word, candidate, longest_word), candidate});
  }
  return std::get<std::string_view>(best);
}

std::string suggest(std::string_view word, std::span<const std::string> candidates) {
  if (const std::string_view match = closest(word, candidates); !match.empty()) {
    return "did you mean " + quoted(match) + '?';
  }
  if (candidates.empty() || candidates.size() > most_listed) return {};
  std::string hint = candidates.size() == 1 ? "the only choice is " : "the choices are ";
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (index > 0) hint += index + 1 == candidates.size() ? " and " : ", ";
    hint += quoted(candidates[index]);
  }
  return hint;
}

}  // namespace kithost
