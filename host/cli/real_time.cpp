#include "real_time.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kithost::cli {

using namespace std::chrono_literals;

RealTime::RealTime(Session& session, const Game& game, bool watches_files) : session_(session) {
  if (watches_files) files_.emplace(game);
  ::sigemptyset(&stop_signals_);
  ::sigaddset(&stop_signals_, SIGINT);
  ::sigaddset(&stop_signals_, SIGTERM);
  ::pthread_sigmask(SIG_BLOCK, &stop_signals_, &former_mask_);
}

RealTime::~RealTime() { ::pthread_sigmask(SIG_SETMASK, &former_mask_, nullptr); }

std::optional<std::uint32_t> RealTime::next_frame(Simulation& simulation) {
  const auto wait = std::clamp<std::chrono::nanoseconds>(
      last_frame_ + until_next_tick_ - Clock::now(), 0ns, 100ms);
  const timespec timeout{0, wait.count()};
  if (::sigtimedwait(&stop_signals_, nullptr, &timeout) > 0) return std::nullopt;

  if (files_ && Clock::now() >= next_poll_) {
    next_poll_ = Clock::now() + 100ms;
    if (files_->poll()) reload(simulation);
  }
  const Clock::time_point now = Clock::now();
  const Accumulator::Frame frame = simulation.pace(now - std::exchange(last_frame_, now));
  until_next_tick_ =
      std::chrono::ceil<std::chrono::nanoseconds>(1s * (1 - frame.alpha) / simulation.rate());
  dropped_ += frame.dropped;
  return frame.ticks;
}

// These go straight to stderr, under --json too: they are for whoever is editing, and an edit that
// is refused is no fault of the run.
void RealTime::reload(Simulation& simulation) {
  try {
    simulation.reload();
    session_.note(simulation.take_notices(), fmt::format("reloaded at tick {}", simulation.tick()));
  } catch (const Error& error) {
    if (simulation.is_stopped()) throw;
    session_.note(
        error.diagnostics(),
        fmt::format("not reloaded at tick {}; the old version goes on", simulation.tick()));
  }
}

}  // namespace kithost::cli
