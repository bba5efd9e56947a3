#pragma once

#include <array>
#include <vector>

#include "runtime/profile.hpp"
#include "runtime/runtime.hpp"

namespace kithost {

/// The systems of each phase, in the order in which they run.
class Schedule {
 public:
  /// Once every instance has been set up.
  void connect(Runtime& runtime);

  /// Before the first phase of each tick.
  void begin_tick(std::uint32_t hz) {
    if (hz != hz_) retime(hz);
  }
  /// The rate of the tick that is running.
  [[nodiscard]] std::uint32_t hz() const { return hz_; }

  /// Each throws Stopped.
  void run_phase(std::size_t phase, std::uint64_t tick, Runtime& runtime) {
    for (System& system : phases_[phase]) {
      if (system.is_due(tick)) system.run(tick, runtime);
    }
  }
  void time_phase(std::size_t phase, std::uint64_t tick, Runtime& runtime);
  std::vector<SystemTime> take_times(Profiler& profiler);

 private:
  struct System {
    Callback* callback;
    std::uint64_t every;
    std::uint64_t offset;
    kh_tick tick;
    const Period* period;

    [[nodiscard]] bool is_due(std::uint64_t number) const {
      return every == 1 || number % every == offset;
    }
    void run(std::uint64_t number, Runtime& runtime) {
      tick.number = number;
      runtime.invoke(*callback, permit::writing, [&] {
        return callback->code.system(callback->self, callback->context, &tick);
      });
    }
  };

  void retime(std::uint32_t hz);

  std::array<std::vector<System>, phase_names.size()> phases_;
  std::uint32_t hz_ = 0;
};

}  // namespace kithost
