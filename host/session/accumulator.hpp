#pragma once

#include <chrono>
#include <cstdint>

namespace kithost {

/// Turns real time into whole ticks. It counts in integers, so it never drifts.
class Accumulator {
 public:
  struct Frame {
    std::uint32_t ticks = 0;  ///< How many to run now.
    double alpha = 0;         ///< How far real time is into the next one, from 0 up to 1.
    std::chrono::nanoseconds dropped{0};  ///< Time given up, so that a slow frame cannot snowball.
  };

  /// The rate may differ from one call to the next.
  Frame advance(std::chrono::nanoseconds elapsed, std::uint32_t hz, std::uint32_t max_catch_up);

  [[nodiscard]] std::chrono::nanoseconds total_dropped() const { return total_dropped_; }

 private:
  std::int64_t owed_ = 0;  ///< In billionths of a tick.
  std::chrono::nanoseconds total_dropped_{0};
};

}  // namespace kithost
