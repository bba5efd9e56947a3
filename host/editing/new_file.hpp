#pragma once

#include "editing/game_edit.hpp"

namespace kithost {

/// The file for a new document, from the game's folder. Throws Error when the id cannot name a
/// file, or is taken.
std::filesystem::path new_file_for(const Project& project, const Declaration& kind,
                                   const std::string& id);

}  // namespace kithost
