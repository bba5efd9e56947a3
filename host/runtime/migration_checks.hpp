#pragma once

#include "runtime/game.hpp"

namespace kithost {

/// Reports migrations that name no kind, rename to nothing, or have actions that no kit would run.
/// The game's kits must have compiled.
void check_migrations(const Game& game, Diagnostics& diagnostics);

}  // namespace kithost
