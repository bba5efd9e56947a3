#pragma once

#include <deque>
#include <optional>

#include "runtime/command.hpp"
#include "store/state.hpp"

namespace kithost {

/// What `rewind` needs: a copy of the state now and then, and every command since the oldest.
class History {
 public:
  /// A rewind runs fewer ticks than this again, from the copy before.
  static constexpr std::uint64_t interval = 64;

  explicit History(std::size_t budget) : budget_(budget) {}

  [[nodiscard]] std::size_t budget() const { return budget_; }
  [[nodiscard]] bool is_due(std::uint64_t tick) const {
    return budget_ != 0 && tick % interval == 0;
  }
  [[nodiscard]] std::optional<std::uint64_t> earliest() const;

  void clear();
  /// Each drops the oldest part as needed to stay within the budget.
  void add(const State& state);
  void add(const TimedCommand& command);

  /// Forgets everything after the end of `tick`, which is not before the earliest.
  void cut_back(std::uint64_t tick);
  [[nodiscard]] const State& latest() const { return stretches_.back().state; }
  [[nodiscard]] const std::vector<TimedCommand>& commands_since_latest() const {
    return stretches_.back().commands;
  }

 private:
  struct Stretch {
    State state;
    std::vector<TimedCommand> commands;
    std::size_t bytes = 0;
  };

  void make_room(std::size_t bytes);

  std::size_t budget_;
  std::size_t used_ = 0;
  std::deque<Stretch> stretches_;
};

}  // namespace kithost
