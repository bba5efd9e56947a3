#pragma once

#include "session/replay.hpp"

namespace kithost {

/// Where a replay ends early.
struct ReplayStop {
  /// Counted from 1. A stretch begins with the seed, and with each embedded save to go on from.
  std::size_t stretch = 0;
  std::uint64_t tick = 0;
};

/// Reads ahead for the place that the options ask for. Nothing means the recording's end. Throws
/// Error when the recording never passes `until`.
std::optional<ReplayStop> find_replay_stop(const Recording& recording,
                                           const ReplayOptions& options);

}  // namespace kithost
