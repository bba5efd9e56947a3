#include "authoring/folder_environment.hpp"

#include "authoring/importer.hpp"
#include "authoring/trust.hpp"
#include "platform/folders.hpp"
#include "runtime/game.hpp"

namespace kithost {

std::shared_ptr<const Library> FolderEnvironment::load_kit(const Game& game, const Manifest& kit,
                                                           Diagnostics& diagnostics) const {
  const Plugin* plugin = game.project.plugins->loaded(kit.id);
  std::shared_ptr<const NativeCode> code = plugin != nullptr ? plugin->code : nullptr;
  if (plugin == nullptr && !installed_in(kit).empty()) {
    code = trusted_code(kit, diagnostics);
    if (!code) return nullptr;
  }
  return host_.shared_->libraries.load(*files_, kit, code.get(), game.options.libraries_in_place,
                                       diagnostics);
}

void FolderEnvironment::import(const Game& game, Project& project, std::span<ImportJob* const> jobs,
                               Diagnostics& diagnostics, CrashContext* crash_context) const {
  run_importers(
      {game.environment, &host_.shared_->libraries, game.options.libraries_in_place, crash_context},
      project, jobs, diagnostics);
}

std::shared_ptr<Storage> FolderEnvironment::open_saves(const Project& project) const {
  return make_folder_storage(project.folder / "saved");
}

std::shared_ptr<Storage> FolderEnvironment::open_settings() const {
  const std::filesystem::path folder = user_folder();
  return folder.empty() ? nullptr : make_folder_storage(folder / "settings");
}

}  // namespace kithost
