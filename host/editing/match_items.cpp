#include "editing/match_items.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace kithost {
namespace {

double text_similarity(std::string_view a, std::string_view b) {
  const auto prefix = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const auto suffix = static_cast<std::size_t>(
      std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
  return static_cast<double>(std::min({prefix + suffix, a.size(), b.size()})) /
         static_cast<double>(std::max(a.size(), b.size()));
}

/// From 0 for nothing in common to 1 for equal.
double similarity(const Value& a, const Value& b) {
  if (a == b) return 1;
  if (a.is_text() && b.is_text()) return text_similarity(a.as_text(), b.as_text());
  if (a.is_number() && b.is_number()) {
    const double distance = std::abs(a.as_real() - b.as_real());
    return std::isnan(distance) ? 0 : 1 / (2 + distance);
  }
  constexpr double for_a_shared_key = 0.25;
  double sum = 0;
  for (const Member& member : a.members()) {
    if (const Value* other = b.find(member.key))
      sum += std::lerp(for_a_shared_key, 1.0, similarity(member.value, *other));
  }
  for (std::size_t i = 0; i < std::min(a.items().size(), b.items().size()); ++i)
    sum += similarity(a.items()[i], b.items()[i]);
  const auto size = [](const Value& value) {
    return value.members().size() + value.items().size();
  };
  return sum / static_cast<double>(std::max({size(a), size(b), std::size_t{1}}));
}

bool differs_only_in_id(Value a, Value b) {
  a.erase("id");
  b.erase("id");
  return !a.members().empty() && a == b;
}

class ItemMatcher {
 public:
  ItemMatcher(std::span<const Value> old, std::span<const Value> items)
      : old_(old), items_(items), sources_(items.size(), old.size()), is_taken_(old.size()) {}

  std::vector<std::size_t> match() && {
    pair_where(
        [&](std::size_t at, std::size_t item) { return at == item && old_[at] == items_[item]; });
    pair_where([&](std::size_t at, std::size_t item) { return old_[at] == items_[item]; });
    pair_where([&](std::size_t at, std::size_t item) {
      return !items_[item]["id"].is_null() && old_[at]["id"] == items_[item]["id"];
    });
    pair_changed_items();
    return std::move(sources_);
  }

 private:
  [[nodiscard]] bool are_free(std::size_t at, std::size_t item) const {
    return !is_taken_[at] && sources_[item] == old_.size();
  }

  void pair(std::size_t at, std::size_t item) {
    is_taken_[at] = true;
    sources_[item] = at;
  }

  template <class Test>
  void pair_where(const Test& suits) {
    for (std::size_t item = 0; item < items_.size(); ++item) {
      for (std::size_t at = 0; at < old_.size(); ++at) {
        if (are_free(at, item) && suits(at, item)) pair(at, item);
      }
    }
  }

  /// Whether the nearest matched item before each is the same one, as in one hunk of a diff.
  [[nodiscard]] bool share_a_hunk(std::size_t at, std::size_t item) const {
    while (at > 0 && !is_taken_[at - 1]) --at;
    while (item > 0 && sources_[item - 1] == old_.size()) --item;
    return at == 0 || item == 0 ? at == item : sources_[item - 1] == at - 1;
  }

  /// The most alike first, since an added item shifts the places of those after it.
  void pair_changed_items() {
    constexpr double alike_anywhere = 0.5;
    // Sorted, the best comes first: by difference, and then by distance.
    std::vector<std::tuple<double, std::size_t, std::size_t, std::size_t>> candidates;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      for (std::size_t at = 0; at < old_.size(); ++at) {
        if (!are_free(at, item)) continue;
        if (old_[at]["id"] != items_[item]["id"] && !differs_only_in_id(old_[at], items_[item]))
          continue;
        const double score = similarity(old_[at], items_[item]);
        if (score >= alike_anywhere || at == item || share_a_hunk(at, item))
          candidates.emplace_back(1 - score, std::max(at, item) - std::min(at, item), at, item);
      }
    }
    std::ranges::sort(candidates);
    for (const auto& [difference, distance, at, item] : candidates) {
      if (are_free(at, item)) pair(at, item);
    }
  }

  std::span<const Value> old_;
  std::span<const Value> items_;
  std::vector<std::size_t> sources_;
  std::vector<bool> is_taken_;
};

}  // namespace

std::vector<std::size_t> match_items(std::span<const Value> old, std::span<const Value> items) {
  return ItemMatcher(old, items).match();
}

}  // namespace kithost
