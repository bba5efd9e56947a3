#include "platform/clock.hpp"

#include <array>
#include <ctime>

namespace kithost {

Clock::time_point Clock::now() noexcept { return std::chrono::steady_clock::now(); }

std::chrono::sys_time<std::chrono::nanoseconds> wall_time() {
  return std::chrono::system_clock::now();
}

std::string format_local_time(std::chrono::sys_seconds time) {
  const std::time_t seconds = time.time_since_epoch().count();
  std::tm local{};
  std::array<char, 32> text{};
  if (::localtime_r(&seconds, &local) != nullptr)
    std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &local);
  return text.data();
}

}  // namespace kithost
