#pragma once

#include <csignal>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "platform/crash_context.hpp"

namespace kithost::cli {

/// While it lives, a kit that crashes, hangs or exits on this thread is named, with its callback
/// and tick, and the recording is completed so that its author can replay the run. The process then
/// ends with status 1.
class CrashGuard {
 public:
  struct Options {
    /// Seconds that one tick, command or load may spend in kits. Zero waits for ever.
    std::uint64_t hang_seconds = 10;
    /// Gets the one JSON object that a --json run owes. Negative for none.
    int json_descriptor = -1;
  };

  CrashGuard(const CrashContext& crash_context, const Options& options);
  CrashGuard(const CrashGuard&) = delete;
  CrashGuard& operator=(const CrashGuard&) = delete;
  ~CrashGuard();

  /// Where the replay is to be left. A recording that is not being written there is copied there.
  void leave_replay_at(const std::filesystem::path& file, const std::string& game,
                       bool is_recorded_there);

  /// One more hint, for whoever is playing.
  void advise(const std::string& advice);

  struct Plan;

 private:
  std::unique_ptr<Plan> plan_;
  stack_t former_stack_{};
  std::vector<struct sigaction> former_actions_;
  std::jthread watchdog_;
};

/// The words that replay a file, quoted for a shell.
std::string replay_command(const std::string& game, const std::filesystem::path& file);

}  // namespace kithost::cli
