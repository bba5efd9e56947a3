#include "saves_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "manifest/discovery.hpp"
#include "platform/folders.hpp"
#include "real_paths.hpp"
#include "session/save_slots.hpp"

namespace kithost::cli {

namespace fs = std::filesystem;

bool is_pack(const fs::path& game) {
  const fs::path real = real_path(game);
  std::error_code ignored;
  return real.filename() == "game" && fs::exists(real.parent_path() / "bin/kithost", ignored);
}

fs::path find_saves_folder(const fs::path& game, std::string_view id) {
  const fs::path own = game / "saved";
  std::error_code ignored;
  const bool can_write = ::access((fs::exists(own, ignored) ? own : game).c_str(), W_OK) == 0;
  const fs::path users = user_saves_folder(id);
  return (can_write && !is_pack(game)) || users.empty() ? own : users;
}

fs::path prepare_saves_folder(const Project& project, Diagnostics& warnings) {
  fs::path own = project.folder / "saved";
  fs::path users = find_saves_folder(project.folder, project.id);
  if (users == own) return own;

  std::error_code ignored;
  SaveSlots slots(make_folder_storage(users), project.id);
  SaveSlots old(make_folder_storage(own), project.id);
  try {
    slots.import_from(old);
  } catch (const Error& error) {
    const Diagnostic& fault = error.diagnostics().all().front();
    warnings.warning(
        fault.code, fault.location,
        fmt::format("{}, so the saves in {} were not copied", fault.message, quoted(own.string())));
    // Saves that can be loaded are of more use than a folder with nothing in it.
    if (!fs::is_directory(users, ignored) || fs::is_empty(users, ignored)) return own;
  }
  return users;
}

}  // namespace kithost::cli
