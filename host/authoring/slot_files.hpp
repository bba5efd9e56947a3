#pragma once

#include "runtime/slot_names.hpp"
#include "saves/saves.hpp"

namespace kithost {

/// GAME/saved/SLOT.save.
std::filesystem::path slot_file(const std::filesystem::path& game_folder, std::string_view slot);
/// Throws Error for an empty slot, with a hint from those that are full.
SaveData read_slot(const std::filesystem::path& game_folder, std::string_view slot);

}  // namespace kithost
