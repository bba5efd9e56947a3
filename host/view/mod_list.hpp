#pragma once

#include "runtime/opening.hpp"

namespace kithost {

/// A snapshot's `mods`: the game's plugins as a player's menu shows them.
Value describe_mods(const Game& game);

}  // namespace kithost
