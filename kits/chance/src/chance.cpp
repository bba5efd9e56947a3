#include <algorithm>
#include <cmath>

#include "tables.hpp"

namespace kits::chance {
namespace {

/// Rolls tables on one stream, and gathers what comes. Each verb's result has its own `Row`.
template <class Row>
class Roller {
 public:
  Roller(const Tables& tables, kh::Random random) : tables_(tables), random_(random) {}

  std::vector<Row> rows_of(const Table& table) && {
    roll(table);
    return std::move(rows_);
  }

 private:
  void roll(const Table& table) {
    for (std::int64_t left = table.entries.empty() ? 0 : draw(table.rolls); left > 0; --left) {
      take(random_.pick(table.entries, &Outcome::odds));
    }
    for (const Outcome& drop : table.drops) {
      if (random_.chance(drop.odds)) take(drop);
    }
  }

  void take(const Outcome& outcome) {
    const std::int64_t count = draw(outcome.count);
    if (outcome.table) {
      for (std::int64_t left = count; left > 0; --left) roll(tables_.by_id.at(outcome.table));
    } else if (count > 0 && (outcome.item || !outcome.value.is_null())) {
      rows_.push_back({outcome.item, outcome.value, static_cast<std::int32_t>(count)});
    }
  }

  [[nodiscard]] std::int64_t draw(Range range) const {
    return range.min == range.max ? range.min : random_.between(range.min, range.max);
  }

  const Tables& tables_;
  kh::Random random_;
  std::vector<Row> rows_;
};

Table table_of(const TablesRollInline& args) {
  Table table;
  for (const auto& entry : args.entries) {
    table.entries.push_back(
        {.item = entry.item, .count = {entry.min, entry.max}, .odds = entry.weight});
  }
  for (const auto& drop : args.drops) {
    table.drops.push_back({.item = drop.item, .count = {drop.min, drop.max}, .odds = drop.chance});
  }
  return table;
}

bool can_be_rolled(const Table& table) {
  const auto is_sound = [](const Outcome& each) {
    return each.count.min >= 0 && each.count.min <= each.count.max && each.odds >= 0;
  };
  double total = 0;
  for (const Outcome& entry : table.entries) total += entry.odds;
  return std::ranges::all_of(table.entries, is_sound) &&
         (table.entries.empty() || (total > 0 && std::isfinite(total))) &&
         std::ranges::all_of(table.drops,
                             [&](const Outcome& drop) { return is_sound(drop) && drop.odds <= 1; });
}

}  // namespace

class Dice final : public Kit<Tables> {
 public:
  [[nodiscard]] bool chance(const Chance& args) const {
    return world.random(args.stream).chance(args.probability);
  }

  kh::Result<std::int64_t> roll(const Roll& args) const {
    if (args.min <= args.max) return world.random(args.stream).between(args.min, args.max);
    return kh::refuse(refusals::bad_range,
                      kh::format("there is no number from {} to {}", args.min, args.max));
  }

  kh::Result<kh::Replied> roll_table(const RollTable& args) const {
    using Row = RollTableResultResultsItem;
    const auto rows = roll_named<Row>(args.table, args.stream);
    if (rows.refused()) return rows.refusal();
    const Row first = rows->empty() ? Row{} : rows->front();
    return world.reply<RollTable>({.item = first.item,
                                   .value = first.value,
                                   .count = first.count,
                                   .results = *rows,
                                   .items = totals_of(*rows)});
  }

  kh::Result<std::vector<TablesRollResultItem>> tables_roll(const TablesRoll& args) const {
    return roll_named<TablesRollResultItem>(args.table, args.stream);
  }

  kh::Result<std::vector<TablesRollInlineResultItem>> tables_roll_inline(
      const TablesRollInline& args) const {
    const Table table = table_of(args);
    if (!can_be_rolled(table)) {
      return kh::refuse(refusals::bad_range,
                        "counts need 0 <= min <= max, chances must be from 0 to 1, and weights "
                        "must be neither negative nor all zero");
    }
    return Roller<TablesRollInlineResultItem>(shared(), world.random(args.stream)).rows_of(table);
  }

 private:
  template <class Row>
  kh::Result<std::vector<Row>> roll_named(kh::Name id, kh::Name stream) const {
    BeforeRollTable hook{.table = id};
    if (shared().by_id.contains(id)) {
      if (const auto verdict = world.ask(hook); verdict.refused()) return verdict.refusal();
    }
    const auto found = shared().by_id.find(hook.table);
    if (found == shared().by_id.end()) {
      return kh::refuse(refusals::no_such_table, world.unknown("table", hook.table, shared().ids));
    }
    // With a stream for each table, adding one changes no other's draws.
    return Roller<Row>(shared(), world.random(stream ? stream : hook.table)).rows_of(found->second);
  }

  [[nodiscard]] kh::Node totals_of(const std::vector<RollTableResultResultsItem>& rows) const {
    std::map<std::string_view, std::int64_t> totals;
    for (const auto& row : rows) {
      if (row.item) totals[world.view(row.item)] += row.count;
    }
    return world.make_map({totals.begin(), totals.end()});
  }
};

}  // namespace kits::chance

KITHOST_KIT(kits::chance::Dice)
