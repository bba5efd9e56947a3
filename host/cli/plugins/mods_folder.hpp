#pragma once

#include "project/mods.hpp"

namespace kithost::cli {

/// Where this user's mods for the game go. Empty unless it is in a pack, and the user has a home.
std::filesystem::path find_mods_folder(const std::filesystem::path& game, std::string_view game_id);

/// Finds the zips and folders that a player has put in a pack's mods folder, which it makes if need
/// be. Each zip is unpacked there once. Null when there is no such folder.
///
/// It writes files, so it must come before any plugin's code is loaded.
std::shared_ptr<const ModsFolder> read_mods_folder(const std::filesystem::path& packed_game,
                                                   std::string_view game_id);

}  // namespace kithost::cli
