#include "real_time.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace kithost::cli {

using namespace std::chrono_literals;

StopSignals::StopSignals() {
  ::sigemptyset(&signals_);
  ::sigaddset(&signals_, SIGINT);
  ::sigaddset(&signals_, SIGTERM);
  // A blocked signal arrives even if it is ignored, as nohup has this one.
  struct sigaction hangup{};
  ::sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) ::sigaddset(&signals_, SIGHUP);
  ::pthread_sigmask(SIG_BLOCK, &signals_, &former_mask_);
}

StopSignals::~StopSignals() { ::pthread_sigmask(SIG_SETMASK, &former_mask_, nullptr); }

bool StopSignals::wait(std::chrono::nanoseconds longest) {
  const timespec timeout{0, longest.count()};
  return ::sigtimedwait(&signals_, nullptr, &timeout) > 0;
}

Reloader::Reloader(Invocation& invocation, const Game& game, bool is_wanted)
    : invocation_(invocation) {
  if (is_wanted) files_.emplace(game);
}

// These go straight to stderr, under --json too: they are for whoever is editing, and an edit that
// is refused is no fault of the run.
std::optional<Diagnostics> Reloader::poll(Session& session) {
  const auto now = std::chrono::steady_clock::now();
  if (!files_ || now < next_poll_) return std::nullopt;
  next_poll_ = now + 100ms;
  if (!files_->poll()) return std::nullopt;
  if (session.is_stopped()) session.undo_failure();
  try {
    reload_files(session);
    Diagnostics warnings = session.take_notices();
    invocation_.note(warnings, fmt::format("reloaded at tick {}", session.tick()));
    return warnings;
  } catch (const Error& error) {
    if (session.is_stopped()) throw;
    invocation_.note(
        error.diagnostics(),
        fmt::format("not reloaded at tick {}; the old version goes on", session.tick()));
    return error.diagnostics();
  }
}

std::optional<std::uint32_t> RealTime::next_frame(Session& session) {
  const auto wait = std::clamp<std::chrono::nanoseconds>(
      last_frame_ + until_next_tick_ - Clock::now(), 0ns, 100ms);
  if (stop_.wait(wait)) return std::nullopt;

  reloader_.poll(session);
  const Clock::time_point now = Clock::now();
  const Accumulator::Frame frame = session.pace(now - std::exchange(last_frame_, now));
  until_next_tick_ =
      std::chrono::ceil<std::chrono::nanoseconds>(1s * (1 - frame.alpha) / session.rate());
  return frame.ticks;
}

void report_dropped_time(Invocation& invocation, const Session& session) {
  invocation.put("droppedSeconds", std::chrono::duration<double>(session.dropped_time()).count());
}

}  // namespace kithost::cli
