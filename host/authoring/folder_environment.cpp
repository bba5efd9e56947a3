#include "authoring/folder_environment.hpp"

#include "authoring/confinement.hpp"
#include "authoring/importer.hpp"
#include "authoring/trust.hpp"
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
  if (code && !host_.confinement().admit(game, game.project, kit, *code, diagnostics))
    return nullptr;
  return host_.shared_->libraries.load(*files_, kit, code.get(), game.options.libraries_in_place,
                                       diagnostics);
}

void FolderEnvironment::import(const Game& game, Project& project, std::span<ImportJob* const> jobs,
                               Diagnostics& diagnostics, CrashContext* crash_context) const {
  run_importers({&game, &host_.shared_->libraries, &host_.confinement(), crash_context}, project,
                jobs, diagnostics);
}

std::shared_ptr<Storage> FolderEnvironment::open_saves(const Project& project) const {
  return make_folder_storage(project.folder / "saved");
}

std::shared_ptr<Storage> FolderEnvironment::open_settings() const {
  return host_.confinement().open_settings();
}

}  // namespace kithost
