#pragma once

#include "runtime/world.hpp"

/// One user's settings for a game, and their file.
namespace kithost {

/// The user's choice if there is one and it still fits, else the default.
const Value& chosen_value(const Setting& setting, const Value* choice);
/// Every setting's value, by name.
Value describe_settings(const World& world);

/// Empty when the user has chosen nothing. A faulty file or choice gets a warning.
Value read_settings(const Game& game, Diagnostics& notices);
/// Lays `changes` over the file as it is now, which is left alone if it cannot be read.
void write_settings(const Game& game, const Value& changes, Diagnostics& notices);

}  // namespace kithost
