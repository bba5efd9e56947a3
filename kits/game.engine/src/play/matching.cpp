#include "matching.hpp"

#include <array>
#include <charconv>
#include <tuple>

namespace kits::game_engine {
namespace {

using Point = std::array<double, 2>;

/// From a place that was written as "[x, y]". One that is a name gives the origin.
Point point_of(std::string_view place) {
  Point point{};
  if (!place.starts_with('[')) return point;
  const char* end = place.data() + place.size();
  const char* comma = std::from_chars(place.data() + 1, end, point[0]).ptr;
  if (end - comma > 2) std::from_chars(comma + 2, end, point[1]);
  return point;
}

class Matcher {
 public:
  Matcher(const kh::World& world, const Ledger& ledger, const std::vector<Blueprint>& authored)
      : world_(world),
        ledger_(ledger),
        saved_(ledger.entries),
        authored_(authored),
        entries_(authored.size()),
        blueprints_(saved_.size()) {}

  std::vector<std::optional<std::size_t>> match() && {
    match_by([](const auto& each) { return each.id ? std::optional(each.id) : std::nullopt; });
    match_by([](const auto& each) {
      return each.number != 0 ? std::optional(each.number) : std::nullopt;
    });
    // First among those with no id, and then for one that has gained an id or lost it.
    for (const bool by_id : {true, false}) {
      match_by([&](const auto& each) {
        constexpr bool is_saved = std::is_same_v<decltype(each), const Ledger::Entry&>;
        return std::optional(std::tuple(each.archetype, each.place,
                                        by_id ? each.id.hash() : (!each.id == is_saved ? 1 : 0)));
      });
    }
    match_by_order();
    return std::move(entries_);
  }

 private:
  struct Gap {
    std::vector<std::size_t> saved;
    std::vector<std::size_t> authored;
  };

  void pair(std::size_t entry, std::size_t blueprint) {
    entries_[blueprint] = entry;
    blueprints_[entry] = blueprint;
  }

  /// Equal keys pair up in their order. Parked entries come last in a ledger, and so here too.
  template <class KeyOf>
  void match_by(KeyOf key_of) {
    std::multimap<typename decltype(key_of(saved_[0]))::value_type, std::size_t> waiting;
    for (std::size_t entry = 0; entry < saved_.size(); ++entry) {
      const auto key = blueprints_[entry] ? std::nullopt : key_of(saved_[entry]);
      if (key) waiting.emplace(*key, entry);
    }
    for (std::size_t blueprint = 0; blueprint < authored_.size() && !waiting.empty(); ++blueprint) {
      const auto key = entries_[blueprint] ? std::nullopt : key_of(authored_[blueprint]);
      const auto found = key ? waiting.lower_bound(*key) : waiting.end();
      if (found == waiting.end() || found->first != *key) continue;
      pair(found->second, blueprint);
      waiting.erase(found);
    }
  }

  // A gap is the unmatched instances of one archetype and author that follow one matched instance.
  void match_by_order() {
    using Family = std::pair<Name, Name>;
    const auto family_of = [&](const auto& each) {
      return Family(each.archetype, ledger_.lacks_authors ? Name() : each.author);
    };
    std::map<std::pair<Family, std::optional<std::size_t>>, Gap> gaps;
    std::map<Family, std::optional<std::size_t>> anchors;
    for (std::size_t entry = 0; entry < saved_.size(); ++entry) {
      if (saved_[entry].id || saved_[entry].parked) continue;
      const Family family = family_of(saved_[entry]);
      if (blueprints_[entry]) {
        anchors[family] = entry;
      } else {
        gaps[{family, anchors[family]}].saved.push_back(entry);
      }
    }
    anchors.clear();
    for (std::size_t blueprint = 0; blueprint < authored_.size() && !gaps.empty(); ++blueprint) {
      const Family family = family_of(authored_[blueprint]);
      const std::optional<std::size_t> entry = entries_[blueprint];
      if (entry && !saved_[*entry].id && !saved_[*entry].parked) {
        anchors[family] = entry;
      } else if (!entry && !authored_[blueprint].id) {
        gaps[{family, anchors[family]}].authored.push_back(blueprint);
      }
    }
    for (const auto& [where, gap] : gaps) {
      if (!is_safe(gap)) continue;
      for (std::size_t index = 0; index < gap.saved.size(); ++index)
        pair(gap.saved[index], gap.authored[index]);
    }
  }

  [[nodiscard]] bool is_safe(const Gap& gap) const {
    if (gap.saved.size() != gap.authored.size()) return false;
    Point was{};
    Point is{};
    for (std::size_t index = 0; index < gap.saved.size(); ++index) {
      const Ledger::Entry& entry = saved_[gap.saved[index]];
      const Blueprint& blueprint = authored_[gap.authored[index]];
      if (entry.number != 0 && blueprint.number != 0) return false;
      const Point was_before = std::exchange(was, point_of(world_.view(entry.place)));
      const Point is_before = std::exchange(is, point_of(world_.view(blueprint.place)));
      // When the way from one to the next has turned round, they may have changed places.
      const double agreement = (was[0] - was_before[0]) * (is[0] - is_before[0]) +
                               (was[1] - was_before[1]) * (is[1] - is_before[1]);
      if (index != 0 && agreement < 0) return false;
    }
    return true;
  }

  const kh::World& world_;
  const Ledger& ledger_;
  const std::vector<Ledger::Entry>& saved_;
  const std::vector<Blueprint>& authored_;
  std::vector<std::optional<std::size_t>> entries_;     ///< For each blueprint.
  std::vector<std::optional<std::size_t>> blueprints_;  ///< For each entry.
};

}  // namespace

std::vector<std::optional<std::size_t>> match_instances(const kh::World& world,
                                                        const Ledger& ledger,
                                                        const std::vector<Blueprint>& authored) {
  return Matcher(world, ledger, authored).match();
}

}  // namespace kits::game_engine
