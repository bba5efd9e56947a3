#include "runtime/schedule.hpp"

#include <algorithm>
#include <cmath>

namespace kithost {

void Schedule::connect(Runtime& runtime) {
  for (Callback& handler : runtime.handlers()) {
    const Declaration& declaration = *handler.declaration;
    if (declaration.kind != KH_KIND_SYSTEM) continue;
    const Period& period = runtime.game.periods[runtime.game.catalog().index_of(declaration)];
    phases_[declaration.phase].push_back({&handler, 1, 0, {}, &period});
  }
}

void Schedule::time_phase(std::size_t phase, std::uint64_t tick, Runtime& runtime) {
  for (System& system : phases_[phase]) {
    if (!system.is_due(tick)) continue;
    const Profiler::Timing timing(runtime.profiler, system.callback);
    system.run(tick, runtime);
  }
}

std::vector<SystemTime> Schedule::take_times(Profiler& profiler) {
  std::vector<SystemTime> all;
  for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
    for (const System& system : phases_[phase]) {
      Profile::Entry& total = profiler.entry_of(*system.callback);
      all.push_back({total.kit, total.name, std::string(phase_names[phase]),
                     std::exchange(total.calls, 0), std::exchange(total.time, {})});
      total.own_time = {};
    }
  }
  return all;
}

void Schedule::retime(std::uint32_t hz) {
  hz_ = hz;
  for (auto& phase : phases_) {
    for (System& system : phase) {
      const Period& period = *system.period;
      system.every =
          period.hz > 0
              ? static_cast<std::uint64_t>(std::clamp(std::round(hz / period.hz), 1.0, 0x1p62))
              : period.every;
      system.offset = period.offset % system.every;
      system.tick = {sizeof(kh_tick), 0, hz, static_cast<double>(system.every) / hz, hz};
    }
  }
}

}  // namespace kithost
