#include "authoring/slot_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "documents/diagnostics.hpp"

namespace kithost {

std::filesystem::path slot_file(const std::filesystem::path& game_folder, std::string_view slot) {
  return game_folder / "saved" / fmt::format("{}.save", slot);
}

SaveData read_slot(const std::filesystem::path& game_folder, std::string_view slot) {
  const std::filesystem::path file = slot_file(game_folder, slot);
  std::error_code ignored;
  if (exists(file, ignored)) return SaveData::read(file);
  std::vector<std::string> slots;
  for (const auto& entry : std::filesystem::directory_iterator(file.parent_path(), ignored)) {
    if (entry.path().extension() == file.extension()) slots.push_back(entry.path().stem());
  }
  std::ranges::sort(slots);
  throw Error("empty-slot", Location::of_path(file.string()),
              fmt::format("nothing is saved in the slot {}", quoted(slot)), suggest(slot, slots));
}

}  // namespace kithost
