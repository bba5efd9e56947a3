#pragma once

#include <chrono>
#include <csignal>
#include <kithost/host/file_watch.hpp>
#include <kithost/host/simulation.hpp>
#include <optional>

#include "session.hpp"

namespace kithost::cli {

/// Paces a run by the clock, reloads it when its files change, and lets Ctrl-C end it in good
/// order.
class RealTime {
 public:
  RealTime(Session& session, const Game& game, bool watches_files);
  RealTime(const RealTime&) = delete;
  RealTime& operator=(const RealTime&) = delete;
  ~RealTime();

  /// Waits for the next frame, and gives how many ticks it is worth. None once asked to stop.
  std::optional<std::uint32_t> next_frame(Simulation& simulation);

  [[nodiscard]] double dropped_seconds() const {
    return std::chrono::duration<double>(dropped_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  void reload(Simulation& simulation);

  Session& session_;
  std::optional<FileWatch> files_;
  sigset_t stop_signals_{};
  sigset_t former_mask_{};
  Clock::time_point last_frame_ = Clock::now();
  Clock::time_point next_poll_ = last_frame_;
  std::chrono::nanoseconds until_next_tick_{0};
  std::chrono::nanoseconds dropped_{0};
};

}  // namespace kithost::cli
