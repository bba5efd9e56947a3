#pragma once

#include <optional>
#include <set>

#include "saves/recording.hpp"
#include "saves/saves.hpp"
#include "session/session.hpp"

namespace kithost {

struct Divergence {
  std::uint64_t tick = 0;         ///< How many ticks had ended when the hashes first differed.
  std::vector<std::string> kits;  ///< Whose sections differed, in load order with the host last.
  std::set<std::string> later_kits{};  ///< Those whose sections differed only at later ticks.
  /// Recorded against replayed, at the first keyframe from then on, if there is one.
  std::uint64_t keyframe_tick = 0;
  std::vector<Difference> differences;
};

struct ReplayOptions {
  std::vector<Watch> watches;
  CrashContext* crash_context = nullptr;
  /// Gets the world and the recording's last tick, before each tick. False ends the replay.
  std::function<bool(Stepper&, std::uint64_t)> on_progress;
  /// As in `SessionOptions`.
  bool explains = false;
  /// Ends when this many ticks have ended, before that tick's commands. After a load a recording
  /// may pass a tick twice, and then the last time counts.
  std::optional<std::uint64_t> until;
  /// For a caller that will save the world. With no `until`, it ends before a tick that failed, and
  /// a recording that was cut short is only a warning.
  bool ends_in_good_state = false;
};

struct Replay {
  /// The world as the replay left it. None when it could not begin.
  std::optional<Session> session;
  std::uint64_t checked_ticks = 0;  ///< At how many the hashes were compared, and agreed.
  std::optional<Divergence> divergence;
};

/// Plays a recording to its end, and acts on no effect. Everything is reported as a diagnostic: a
/// divergence, a kit's failure or a damaged file as an error, and other kits or content as
/// warnings.
Replay replay(const GamePtr& game, const Recording& recording, Diagnostics& diagnostics,
              ReplayOptions options = {});

/// For a recording that is in memory already.
inline Replay replay(const GamePtr& game, const SaveData& recording, Diagnostics& diagnostics,
                     ReplayOptions options = {}) {
  return replay(game, Recording::borrow(recording.bytes, recording.name), diagnostics,
                std::move(options));
}

}  // namespace kithost
