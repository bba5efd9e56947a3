#include "session/accumulator.hpp"

#include <algorithm>

namespace kithost {

Accumulator::Frame Accumulator::advance(std::chrono::nanoseconds elapsed, std::uint32_t hz,
                                        std::uint32_t max_catch_up) {
  using std::chrono::nanoseconds;
  constexpr std::int64_t whole_tick = 1'000'000'000;
  // A clock may step back, or leap far enough to overflow the product below.
  const nanoseconds counted = std::clamp<nanoseconds>(elapsed, {}, std::chrono::hours(1));
  owed_ += counted.count() * hz;
  const std::int64_t due = owed_ / whole_tick;
  owed_ %= whole_tick;

  Frame frame;
  frame.ticks = static_cast<std::uint32_t>(std::min<std::int64_t>(due, max_catch_up));
  frame.alpha = static_cast<double>(owed_) / whole_tick;
  frame.dropped =
      nanoseconds((due - frame.ticks) * whole_tick / hz) + (std::max(elapsed, counted) - counted);
  total_dropped_ += std::min(frame.dropped, nanoseconds::max() - total_dropped_);
  return frame;
}

}  // namespace kithost
