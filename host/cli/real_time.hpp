#pragma once

#include <chrono>
#include <csignal>
#include <optional>

#include "authoring/file_watch.hpp"
#include "invocation.hpp"
#include "session/session.hpp"

namespace kithost::cli {

/// While it lives, SIGINT, SIGTERM and SIGHUP wait to be asked for, so that a run can end in good
/// order.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  /// Whether one has come, or comes within this part of a second.
  bool wait(std::chrono::nanoseconds longest);

 private:
  sigset_t signals_{};
  sigset_t former_mask_{};
};

/// Reloads a world when its files change.
class Reloader {
 public:
  Reloader(Invocation& invocation, const Game& game, bool is_wanted);

  /// When the files have changed, all that is wrong with them now. Call it often.
  std::optional<Diagnostics> poll(Session& session);

 private:
  Invocation& invocation_;
  std::optional<FileWatch> files_;
  std::chrono::steady_clock::time_point next_poll_;
};

/// Paces a run by the clock, with the two above.
class RealTime {
 public:
  RealTime(Invocation& invocation, const Game& game, bool watches_files)
      : reloader_(invocation, game, watches_files) {}

  /// Waits for the next frame, and gives how many ticks it is worth. None once asked to stop.
  std::optional<std::uint32_t> next_frame(Session& session);

 private:
  using Clock = std::chrono::steady_clock;

  Reloader reloader_;
  StopSignals stop_;
  Clock::time_point last_frame_ = Clock::now();
  std::chrono::nanoseconds until_next_tick_{0};
};

/// The result's `droppedSeconds`.
void report_dropped_time(Invocation& invocation, const Session& session);

}  // namespace kithost::cli
