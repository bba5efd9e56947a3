#pragma once

#include <chrono>
#include <string>

namespace kithost {

/// The system's steady clock. It may time things, but must never reach a world's state.
struct Clock {
  using duration = std::chrono::steady_clock::duration;
  using time_point = std::chrono::steady_clock::time_point;

  static time_point now() noexcept;
};

std::chrono::sys_time<std::chrono::nanoseconds> wall_time();

/// "YYYY-MM-DD HH:MM" in the user's time zone. Empty when the system cannot say.
std::string format_local_time(std::chrono::sys_seconds time);

}  // namespace kithost
