#pragma once

#include <filesystem>

#include "project/project.hpp"

namespace kithost::cli {

/// Whether the folder is the game/ of a pack.
bool is_pack(const std::filesystem::path& game);

/// The folder for a game's saves. That is its own saved/, unless the game is packed or cannot be
/// written to. Then it is in the user's data folder.
std::filesystem::path find_saves_folder(const std::filesystem::path& game, std::string_view id);

/// Gives that folder, after copying to it any saves in saved/.
std::filesystem::path prepare_saves_folder(const Project& project, Diagnostics& warnings);

}  // namespace kithost::cli
