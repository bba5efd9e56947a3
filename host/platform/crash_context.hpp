#pragma once

#include <atomic>
#include <cstdint>

namespace kithost {

/// Which of a kit's callbacks, in words that a signal handler can print.
struct Place {
  const char* kit = "";
  const char* what = "";  ///< "system", "verb", "start" and so on.
  const char* name = "";  ///< May be empty.
};

/// What one thread is doing in kits' code, for a crash handler or a watchdog to read.
struct CrashContext {
  std::atomic<const Place*> place{nullptr};  ///< Null outside any callback.
  std::atomic<std::uint64_t> tick{0};
  std::atomic<std::uint64_t> progress{0};  ///< Changes with each tick, command and load.
  /// The descriptor of a recording that holds every command so far, or -1.
  std::atomic<int> recording{-1};

  void advance() {
    progress.store(progress.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }
};

}  // namespace kithost
