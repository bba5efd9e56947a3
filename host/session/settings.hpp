#pragma once

#include "runtime/game.hpp"

/// One user's settings for a game, in their storage. `storage` is null when there is none.
namespace kithost {

/// Empty when the user has chosen nothing. A faulty file or choice gets a warning.
Value read_settings(const Game& game, Storage* storage, Diagnostics& notices);
/// Lays `changes` over the file as it is now, which is left alone if it cannot be read.
void write_settings(const Game& game, Storage* storage, const Value& changes, Diagnostics& notices);

}  // namespace kithost
