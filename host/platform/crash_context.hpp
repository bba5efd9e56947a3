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
  /// Hears of each change of `place`, for a program that cannot read this after a crash or a hang.
  void (*observer)(void* user, const char* kit, const char* what, const char* name,
                   std::uint64_t tick) = nullptr;
  void* observer_user = nullptr;

  void set_place(const Place* next) {
    place.store(next, std::memory_order_relaxed);
    if (observer == nullptr) [[likely]]
      return;
    const Place seen = next != nullptr ? *next : Place{nullptr, nullptr, nullptr};
    observer(observer_user, seen.kit, seen.what, seen.name, tick.load(std::memory_order_relaxed));
  }

  void advance() {
    progress.store(progress.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }
};

}  // namespace kithost
