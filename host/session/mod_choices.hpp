#pragma once

#include "platform/storage.hpp"
#include "runtime/opening.hpp"

/// The document that holds a player's choices for one game's plugins. It lies among the saves, and
/// has the shape of `GameOptions::mod_choices`.
namespace kithost {

/// With two dots, so that no game's settings have this name in a storage that holds both.
inline constexpr const char* mod_choices_name = "mods.choices.json";

/// Null when nothing is chosen. A file that cannot be used gives null too, with a warning.
Value read_mod_choices(const Storage& storage, Diagnostics& warnings);

/// Gives a damaged file another name, and says whether there was one. Throws Error.
bool set_aside_damaged_choices(Storage& storage, Diagnostics& warnings);

/// Lays a merge patch over the file as it is now. Throws Error.
void store_mod_choices(Storage& storage, const Value& patch, Diagnostics& warnings);

/// Opens the game again with other choices. Throws Error.
GamePtr open_with_choices(const Game& game, Value choices, CrashContext* crash_context);

/// The game with the mods that a recording was made with, or else `game` if that does not open.
/// `recorded` is what `choices_in_force` gave then.
GamePtr open_as_recorded(const GamePtr& game, const Value& recorded, CrashContext* crash_context);

}  // namespace kithost
