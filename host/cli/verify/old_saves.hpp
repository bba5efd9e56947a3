#pragma once

#include <filesystem>
#include <vector>

#include "trials.hpp"

namespace kithost::cli::verify {

/// A save that a kit's author has kept in its tests/saves/.
struct OldSave {
  SaveData data;
  std::string game_id;
  /// By path, what the world must hold once it is loaded. Null when the author does not say.
  Value expected;
};

/// In the order of their names. Throws Error.
std::vector<OldSave> read_old_saves(const Manifest& kit);

/// Loads it, and plays on for a while. Throws when it does not load, or the kit's data is lost.
/// Gives the kit's counts.
Value load_old_save(Guarded& guarded, const Plan& plan, const OldSave& save);

}  // namespace kithost::cli::verify
