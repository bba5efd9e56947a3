#pragma once

#include "runtime/update.hpp"
#include "saves/saved.hpp"

namespace kithost {

/// Works out which of the game's migrations a save has yet to have, and which renames to undo
/// because the game or a plugin has gone back to an older version. It fills the update's renames,
/// removals and actions, and gives the log as it will then be.
MigrationLog plan_migrations(const Saved& saved, const Game& game, Update& update);

/// Renames the scenes, and the edits that play has made, in a save's host section. The section then
/// borrows from the update's renames.
void rename_in_host(SavedHost& host, const Project& project, Update& update);

}  // namespace kithost
