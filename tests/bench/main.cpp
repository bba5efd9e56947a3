#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <string_view>

#include "row.hpp"

namespace bench {

std::vector<Row> KITHOST_DECLARE_FAMILIES;

namespace {

constexpr int full_repeats = 31;
constexpr int growth_repeats = 7;

std::vector<Row> all_rows() {
  std::vector<Row> rows;
  for (const auto family : {KITHOST_FAMILIES})
    std::ranges::move(family(), std::back_inserter(rows));
  return rows;
}

void print_usage(std::FILE* to, const std::vector<Row>& rows) {
  fmt::print(to, "usage: kithost-bench [--json] [--smoke] [--growth] [ROW...]\nrows:");
  for (const Row& row : rows) fmt::print(to, " {}", row.name);
  fmt::print(to, "\n");
}

void print_table(const std::vector<Row>& rows, const std::vector<Figures>& figures) {
  const auto print_line = [](const std::string& name, const Pair& pair,
                             std::optional<double> ceiling) {
    fmt::print("{:<18}{:>12.3f}{:>12.3f}{:>8.2f}{:>9}\n", name, pair.ours, pair.peer, pair.ratio(),
               ceiling ? fmt::format("{:.2f}", *ceiling) : "-");
  };
  fmt::print("{:<18}{:>12}{:>12}{:>8}{:>9}\n", "row", "ours", "peer", "ratio", "ceiling");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    print_line(row.name, figures[i].nanoseconds, row.ceiling);
    if (!row.extra.empty()) print_line("  " + row.extra, figures[i].extra, row.extra_ceiling);
  }
  const Value peers = peer_versions();
  fmt::print("\npeers:\n");
  for (const kithost::Member& peer : peers.members())
    fmt::print("  {} {}\n", peer.key, peer.value.as_text());
}

void print_json(const std::vector<Row>& rows, const std::vector<Figures>& figures) {
  const auto entry = [](const std::string& name, const Pair& pair) {
    return Value::map(
        {{"name", name}, {"ours", pair.ours}, {"peer", pair.peer}, {"ratio", pair.ratio()}});
  };
  Value list = Value::list();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Value row = entry(rows[i].name, figures[i].nanoseconds);
    row.set("ceiling", rows[i].ceiling ? Value(*rows[i].ceiling) : Value());
    if (!rows[i].extra.empty()) row.set("extra", entry(rows[i].extra, figures[i].extra));
    list.push_back(std::move(row));
  }
  fmt::print("{}\n", to_json(Value::map({{"rows", list}, {"peers", peer_versions()}})));
}

bool meets_ceilings(const std::vector<Row>& rows, const std::vector<Figures>& figures) {
  bool all_met = true;
  const auto check = [&](const std::string& name, double ratio, std::optional<double> ceiling) {
    if (!ceiling || (ratio > 0 && ratio < *ceiling)) return;
    fmt::print(stderr, "error: the ratio of {} is {:.2f}, and must be between 0 and {:.2f}\n", name,
               ratio, *ceiling);
    all_met = false;
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    check(row.name, figures[i].nanoseconds.ratio(), row.ceiling);
    check(row.name + "'s " + row.extra, figures[i].extra.ratio(), row.extra_ceiling);
  }
  return all_met;
}

/// Keeps the rows that can grow. Each side's figure is its cost for an item with ten times the
/// items, over its usual one. Ours may double, or grow as the peer's does.
std::vector<Figures> measure_growth(std::vector<Row>& rows, int repeats) {
  std::erase_if(rows, [](const Row& row) { return !row.can_grow; });
  std::vector<Row> both;
  for (Row& row : rows) {
    row.extra.clear();
    row.extra_ceiling.reset();
    both.push_back(row);
    both.push_back(row);
    both.back().items *= 10;
    both.back().passes = std::max(row.passes / 10, 2);
  }
  const std::vector<Figures> sizes = measure(both, repeats);
  std::vector<Figures> figures;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Pair& usual = sizes[2 * i].nanoseconds;
    const Pair& large = sizes[2 * i + 1].nanoseconds;
    figures.push_back({{large.ours / usual.ours, large.peer / usual.peer}, {}});
    rows[i].ceiling = std::max(1.0, 2 / figures.back().nanoseconds.peer);
  }
  return figures;
}

int run(const std::vector<std::string_view>& arguments) {
  const std::vector<Row> known = all_rows();
  std::vector<Row> rows;
  bool json = false;
  bool smoke = false;
  bool growth = false;
  for (const std::string_view argument : arguments) {
    if (argument == "--json") {
      json = true;
    } else if (argument == "--smoke") {
      smoke = true;
    } else if (argument == "--growth") {
      growth = true;
    } else if (argument == "--help") {
      print_usage(stdout, known);
      return 0;
    } else if (const auto row = std::ranges::find(known, argument, &Row::name);
               row != known.end()) {
      rows.push_back(*row);
    } else {
      fmt::print(stderr, "error: there is no row or option \"{}\"\n", argument);
      print_usage(stderr, known);
      return 2;
    }
  }
  if (rows.empty()) rows = known;

  const std::vector<Figures> figures = growth ? measure_growth(rows, smoke ? 1 : growth_repeats)
                                              : measure(rows, smoke ? 1 : full_repeats);
  (json ? print_json : print_table)(rows, figures);
  return smoke || meets_ceilings(rows, figures) ? 0 : 1;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
