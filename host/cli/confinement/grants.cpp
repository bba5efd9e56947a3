#include "confinement/grants.hpp"

#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "manifest/discovery.hpp"
#include "platform/disk_file_system.hpp"
#include "platform/folders.hpp"
#include "project/mods.hpp"
#include "real_paths.hpp"
#include "runtime/environment.hpp"
#include "runtime/game.hpp"

namespace kithost::cli {

namespace fs = std::filesystem;

ReadGrants::ReadGrants(FileRules& rules) : rules_(rules) {
  for (const char* path :
       {"/usr", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/dev/zero",
        "/sys/devices/system/cpu/online", "/proc/self/exe"}) {
    add(path);
  }
  rules_.allow("/dev/null", FileRight::write);
  // Not the whole prefix, which may be ~/.local, or even the home folder.
  add(guarded_.emplace_back(own_prefix() / "lib/kithost"));
  add(own_prefix() / "share/kithost");
  add(own_prefix() / "share/kithost/LICENSE");  // In a build folder it is a link.
  const char* variable = std::getenv("LD_LIBRARY_PATH");
  std::istringstream folders(variable != nullptr ? variable : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (folder.starts_with('/')) add(folder);
  }
  ::dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* self) {
        if (*library->dlpi_name == '/') static_cast<ReadGrants*>(self)->add(library->dlpi_name);
        return 0;
      },
      this);

  if (const fs::path own = user_folder(); !own.empty()) read_.push_back(guarded_.emplace_back(own));
  if (const char* home = std::getenv("HOME")) read_.emplace_back(home);
}

void ReadGrants::add(const fs::path& path) {
  rules_.allow(path, FileRight::read);
  read_.push_back(path);
}

void ReadGrants::add_game(const fs::path& folder) {
  constexpr int deepest = 16;  // Ends a loop of links.
  const std::vector<fs::path> files = DiskFileSystem().documents_named(folder, "game");
  if (files.empty()) return;  // A slip in a path must not lay some other folder open.
  add(folder);
  for (const fs::path& file : files) add(file);
  add(guarded_.emplace_back(folder / "content"));
  add_linked(folder / "content", deepest);
  for (const char* part : {"kits", "plugins", "bundled-plugins"})
    add_kits(guarded_.emplace_back(folder / part));
}

void ReadGrants::add_opening(const Game& game, const Project& project) {
  add_game(project.folder);
  for (const fs::path& folder : game.environment->kit_paths(game.options.kit_paths))
    add_kits(folder);
  add_kits(game.environment->plugin_options().bundled);
  for (const Plugin& plugin : project.plugins->all) {
    if (plugin.manifest) add(plugin.manifest->folder);
  }
  if (!game.options.mods) return;
  add(guarded_.emplace_back(game.options.mods->path));
  for (const ModsFolder::Mod& mod : game.options.mods->mods) {
    if (!mod.folder.empty()) add(mod.folder);
  }
}

// A folder of kits may hold anything else as well, so only the kits in it can be read. Links inside
// a kit are not followed, since it may be a plugin.
void ReadGrants::add_kits(const fs::path& folder) {
  if (folder.empty()) return;
  const DiskFileSystem disk;
  if (!manifest_file(disk, folder).empty()) return add(folder);
  rules_.allow(searched_.emplace_back(folder), FileRight::list);
  for (const fs::path& kit : list_folder(folder)) {
    if (is_folder(kit) && !manifest_file(disk, kit).empty()) add(kit);
  }
}

void ReadGrants::add_linked(const fs::path& folder, int depth) {
  for (const fs::path& entry : list_folder(folder)) {
    std::error_code ignored;
    if (fs::is_symlink(entry, ignored)) {
      if (!way_into(entry, folder).empty()) continue;  // It leads back up.
      add(guarded_.emplace_back(entry));
    }
    if (depth > 0) add_linked(entry, depth - 1);
  }
}

bool ReadGrants::could_hold_code(const fs::path& folder) const {
  const auto is_inside = [&](const fs::path& each) { return !way_into(folder, each).empty(); };
  const auto is_around = [&](const fs::path& each) { return !way_into(each, folder).empty(); };
  const auto is_parent = [&](const fs::path& each) {
    return real_path(each) == real_path(folder).parent_path();
  };
  return std::ranges::any_of(read_, is_inside) || std::ranges::any_of(guarded_, is_around) ||
         std::ranges::any_of(searched_, is_inside) || std::ranges::any_of(searched_, is_parent);
}

}  // namespace kithost::cli
