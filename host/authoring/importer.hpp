#pragma once

#include "authoring/confinement.hpp"
#include "runtime/environment.hpp"
#include "runtime/library_cache.hpp"

namespace kithost {

struct ImportTools {
  const Game* game = nullptr;  ///< The one that is being opened.
  LibraryCache* libraries = nullptr;
  Confinement* confinement = nullptr;
  CrashContext* crash_context = nullptr;
};

/// Loads each importer that the jobs need, and runs
/// it in a game of its own, which has the project's kits, plugins and assets but no content.
void run_importers(const ImportTools& tools, Project& project, std::span<ImportJob* const> jobs,
                   Diagnostics& diagnostics);

/// The files of the kit's importers. One that has not been built is left out.
std::vector<std::filesystem::path> find_importers(const Manifest& kit);

}  // namespace kithost
