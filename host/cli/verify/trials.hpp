#pragma once

#include <span>
#include <string>
#include <vector>

#include "trial_run.hpp"

/// The parts of a verification that run kits' code, each in a child process.
namespace kithost::cli::verify {

struct Plan {
  const TrialGame& game;
  std::string kit;
  std::uint64_t seed = 0;
  std::uint64_t ticks = 0;
};

/// Makes up a script that calls `callees`, plays it and writes it down. On the way it judges what
/// must leave state alone. Gives {counts, commands, queryFault, refusalFault, judged, unjudged}.
Value play_reference(Guarded& guarded, const Plan& plan,
                     const std::vector<const Declaration*>& callees);

/// One way of playing the script again.
struct Trial {
  std::string_view check;
  /// Throws at the first difference. Gives the kit's counts in one of its worlds.
  Value (*play)(Guarded& guarded, const Plan& plan, const Script& script);
  std::string_view success;
  std::string_view usual_cause;
};

/// In order. Those of one check come together, and each presumes the ones before it.
std::span<const Trial> trials();

/// The trial that goes on far past the script's end.
Value play_long(Guarded& guarded, const Plan& plan, const Script& script);

/// Plays the script, if it has steps, and closes the game. Gives whether the library stayed.
Value stays_loaded(Guarded& guarded, const Plan& plan, const Script& script);

}  // namespace kithost::cli::verify
