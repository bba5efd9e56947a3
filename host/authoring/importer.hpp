#pragma once

#include "authoring/host.hpp"

#include "runtime/library_cache.hpp"

namespace kithost {

struct ImportTools {
  Host host;
  LibraryCache* libraries = nullptr;  ///< The host's own, so it lives as long as `host`.
  bool libraries_in_place = false;
  CrashContext* crash_context = nullptr;
};

/// With `tools` bound, this is the ImportHook. It loads each importer that the jobs need, and runs
/// it in a game of its own, which has the project's kits, plugins and assets but no content.
void run_importers(const ImportTools& tools, Project& project, std::span<ImportJob> jobs,
                   Diagnostics& diagnostics);

}  // namespace kithost
