#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "session/session.hpp"

namespace bench {

using kithost::Value;

/// Our way, or the peer's, of doing a row's work. Only `work` and `result` are required.
struct Side {
  /// Runs before each pass, untimed.
  std::function<void()> prepare;
  /// One pass over the row's items.
  std::function<void()> work;
  /// The same call with no items. Its time is subtracted.
  std::function<void()> empty;
  /// A map that sums up what the passes did. It must equal the other side's.
  std::function<Value()> result;
  /// The measure that `Row::extra` names.
  std::function<double()> extra;
};

struct Row;

/// Both sides, made afresh for each repeat.
struct Trial {
  Side ours;
  Side peer;
  /// Members that the results must have, worked out without either side.
  Value expected;
};

enum class Clock : std::uint8_t { thread, wall };

struct Row {
  std::string name;
  /// Ours / peer must stay below this.
  std::optional<double> ceiling;
  int items = 100'000;
  /// Whether it can be run with ten times the items, to see how its cost grows.
  bool can_grow = false;
  /// Timed passes in a repeat. One more comes first, to warm up.
  int passes = 10;
  /// Wall time is for work that waits, or uses other threads.
  Clock clock = Clock::thread;
  /// In nanoseconds. A peer that is faster counts as this.
  double least_peer = 0;
  /// Names a measure other than time, such as "bytes".
  std::string extra;
  std::optional<double> extra_ceiling;
  std::function<Trial(const Row&)> make;

  [[nodiscard]] std::int64_t all_passes() const { return passes + 1; }
  [[nodiscard]] std::int64_t all_items() const { return all_passes() * items; }
};

struct Pair {
  double ours = 0;
  double peer = 0;

  [[nodiscard]] double ratio() const { return ours / peer; }
};

struct Figures {
  Pair nanoseconds;  ///< For one item.
  Pair extra;
};

/// The medians for each row. Throws std::runtime_error when a check fails.
std::vector<Figures> measure(const std::vector<Row>& rows, int repeats);

/// By name, the version of each library that is a peer, and of the compiler that builds the rest.
Value peer_versions();

using World = std::shared_ptr<kithost::Session>;

/// A new world of a game that `add_bench_game` wrote.
World start(const std::string& game);

using Files = std::map<std::string, std::string>;
/// Gives the folder, which is in the build.
std::filesystem::path write_game(const std::string& name, const Files& files);
/// With the bundled kits and the benchmark's own. Throws after a fault.
kithost::GamePtr open_game(const std::filesystem::path& folder);

/// Runs a program, with its output thrown away.
bool succeeds(std::vector<std::string> words);

/// What malloc has handed out and not got back.
double heap_bytes();

/// A side whose pass is a verb that takes the number of items.
Side verb_side(const World& world, const std::string& verb, int items);

}  // namespace bench
