#include "tables.hpp"

#include <algorithm>

namespace kits::chance {
namespace {

constexpr std::size_t deepest_nesting = 32;
constexpr std::int64_t most_picks = 100'000;

Range read_range(const kh::Game& game, const kh::Node& node) {
  if (node.is_number()) return {node.as_integer(), node.as_integer()};
  const kh::Node min = node.is_list() ? node.at(0) : node["min"];
  const kh::Node max = node.is_list() ? node.at(1) : node["max"];
  if (!min.is_number() || !max.is_number()) return {};
  if (max.as_integer() < min.as_integer()) {
    game.error(node, codes::bad_range, "this range ends below its start",
               "put the smaller number first");
  }
  return {min.as_integer(), max.as_integer()};
}

/// `key` is the entry's own in a map, and stands for it when it names nothing else.
Outcome read_outcome(const kh::Game& game, const kh::Node& node, const kh::Node& key = {}) {
  Outcome outcome{.item = node["item"].as_name(),
                  .value = node["value"],
                  .table = node["table"].as_name(),
                  .count = read_range(game, node["count"]),
                  .source = node};
  for (const kh::Node& odds : {node, node["weight"], node["chance"]}) {
    if (odds.is_number()) outcome.odds = odds.as_real();
  }

  const bool is_thing = node["item"].exists() || !outcome.value.is_null();
  const int kinds =
      (is_thing ? 1 : 0) + (node["table"].exists() ? 1 : 0) + (node["nothing"].exists() ? 1 : 0);
  if (kinds > 1) {
    game.error(node, codes::bad_entry,
               "this is more than one of an item or value, a table, and nothing",
               "give each an entry of its own");
  } else if (kinds == 0 && key.is_text()) {
    if (key.as_text() != "nothing") outcome.value = key;
  } else if (kinds == 0 && node.is_map()) {
    game.error(node, codes::bad_entry, "this does not say what comes",
               "add `item`, `value` or `table`; among `entries`, `nothing: true` does too");
  }
  return outcome;
}

Table read_table(const kh::Game& game, const kh::Node& document) {
  Table table{{}, read_range(game, document["rolls"]), {}, document};
  const kh::Node entries = document["entries"];
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const kh::Node key = entries.is_map() ? entries.key_at(index) : kh::Node();
    table.entries.push_back(read_outcome(game, entries.at(index), key));
  }
  for (const auto& [item, weight] : document["items"].members()) {
    table.entries.push_back({.item = item.as_name(), .odds = weight.as_real(), .source = item});
  }
  for (const kh::Node& drop : document["drops"].items()) {
    table.drops.push_back(read_outcome(game, drop));
  }

  if (table.entries.empty() && table.drops.empty()) {
    game.error(document, codes::empty_table, "this table has no entries and no drops",
               "write some, as in `entries: {heads: 1, tails: 1}`");
  } else if (!table.entries.empty() && std::ranges::all_of(table.entries, [](const Outcome& each) {
               return each.odds == 0;
             })) {
    game.error(table.entries.front().source, codes::empty_table,
               "no entry can be picked, as every weight is zero",
               "give at least one entry a weight above 0");
  }
  return table;
}

/// Follows tables within tables, for a roll that would not end or would take too long.
class NestingCheck {
 public:
  NestingCheck(const kh::Game& game, const Tables& tables) : game_(game), tables_(tables) {}

  void run() {
    for (const kh::Name id : tables_.ids) measure(id, {});
  }

 private:
  /// The most that one roll can come to. What has been reported counts as nothing.
  struct Extent {
    double picks = 0;
    std::size_t depth = 0;
  };

  // NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than `deepest_nesting`.
  Extent measure(kh::Name id, const kh::Node& mention) {
    const auto found = tables_.by_id.find(id);
    if (found == tables_.by_id.end()) return {};
    if (const auto known = measured_.find(id); known != measured_.end()) return known->second;
    if (std::ranges::find(trail_, id) != trail_.end()) return report_cycle(id, mention);
    if (trail_.size() == deepest_nesting) return report_depth(mention);

    const Table& table = found->second;
    trail_.push_back(id);
    Extent extent;
    const auto picks_of = [&](const Outcome& outcome) {
      if (!outcome.table) return 1.0;
      const Extent inner = measure(outcome.table, outcome.source["table"]);
      extent.depth = std::max(extent.depth, inner.depth);
      return static_cast<double>(outcome.count.max) * (inner.picks + 1) + 1;
    };
    double dearest = 0;
    for (const Outcome& entry : table.entries) dearest = std::max(dearest, picks_of(entry));
    extent.picks = dearest * static_cast<double>(table.rolls.max);
    for (const Outcome& drop : table.drops) extent.picks += picks_of(drop);
    trail_.pop_back();

    if (++extent.depth > deepest_nesting) extent = report_depth(table.source);
    if (extent.picks > most_picks) extent = report_size(table.source);
    return measured_[id] = extent;
  }

  Extent report_cycle(kh::Name id, const kh::Node& mention) {
    std::string loop;
    for (auto each = std::ranges::find(trail_, id); each != trail_.end(); ++each) {
      loop += game_.format("{} -> ", *each);
    }
    game_.error(mention, codes::table_cycle, game_.format("a table holds itself: {}{}", loop, id),
                "remove one of these; `rolls` rolls a table several times");
    return {};
  }

  Extent report_depth(const kh::Node& where) {
    game_.error(where, codes::limit_exceeded,
                kh::format("tables may be nested {} deep", deepest_nesting),
                "move the inner tables' entries outwards");
    return {};
  }

  Extent report_size(const kh::Node& where) {
    game_.error(where, codes::limit_exceeded,
                kh::format("one roll of this table could make more than {} picks", most_picks),
                "lower `rolls`, or the `count` of the tables within it");
    return {};
  }

  const kh::Game& game_;
  const Tables& tables_;
  std::vector<kh::Name> trail_;
  std::map<kh::Name, Extent> measured_;
};

}  // namespace

Tables Tables::compile(const kh::Game& game) {
  Tables tables;
  for (const auto& document : game.documents<TableContent>()) {
    tables.by_id[document.key] = read_table(game, document.source);
    tables.ids.push_back(document.key);
  }
  NestingCheck(game, tables).run();
  return tables;
}

}  // namespace kits::chance
