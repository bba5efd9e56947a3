#pragma once

#include <filesystem>

#include "project/project.hpp"

namespace kithost::cli {

/// Gives the folder for a game's saves. That is its own saved/, unless the game is packed or cannot
/// be written to. Then it is in the user's data folder, and the saves in saved/ are copied there.
std::filesystem::path prepare_saves_folder(const Project& project, Diagnostics& warnings);

}  // namespace kithost::cli
