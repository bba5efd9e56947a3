#pragma once

#include <chrono>
#include <cstdint>

namespace kithost::cli {

/// A bar on stderr, drawn only on a terminal and only once a run has proved long.
class Progress {
 public:
  explicit Progress(std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  /// How many ticks to run before the next `update`, so that one comes every few milliseconds.
  [[nodiscard]] std::uint64_t stride() const { return stride_; }
  void set_total(std::uint64_t total) { total_ = total; }
  void update(std::uint64_t done);
  /// Before anything else is written to the terminal.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t total_;
  std::uint64_t stride_ = 1;
  bool is_wanted_;
  bool is_drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point updated_ = start_;
  Clock::time_point next_draw_;
};

}  // namespace kithost::cli
