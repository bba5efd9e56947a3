#include "saves_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "manifest/discovery.hpp"
#include "platform/folders.hpp"
#include "real_paths.hpp"
#include "session/save_slots.hpp"

namespace kithost::cli {

namespace fs = std::filesystem;

fs::path prepare_saves_folder(const Project& project, Diagnostics& warnings) {
  fs::path own = project.folder / "saved";
  std::error_code ignored;
  const bool is_packed = real_path(project.folder) == real_path(own_prefix() / "game");
  const bool can_write =
      ::access((fs::exists(own, ignored) ? own : project.folder).c_str(), W_OK) == 0;
  fs::path users = user_saves_folder(project.id);
  if ((can_write && !is_packed) || users.empty()) return own;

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
