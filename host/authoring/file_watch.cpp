#include "authoring/file_watch.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <utility>

#include "documents/documents.hpp"
#include "manifest/discovery.hpp"
#include "platform/disk_file_system.hpp"
#include "platform/folders.hpp"
#include "project/mods.hpp"
#include "runtime/game.hpp"
#include "store/digest.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

// The change time is set by the system alone, so a copy that keeps the old date is noticed too.
void add_file(const fs::path& path, Digest& digest) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return;
  digest.add_text(path.native());
  for (const auto number :
       {static_cast<std::int64_t>(status.st_ino), std::int64_t{status.st_size},
        std::int64_t{status.st_ctim.tv_sec}, std::int64_t{status.st_ctim.tv_nsec}}) {
    digest.add(static_cast<std::uint64_t>(number));
  }
}

void add_tree(const fs::path& folder, int depth, Digest& digest) {
  for (const fs::path& path : list_folder(folder)) {
    if (!is_folder(path)) {
      add_file(path, digest);
    } else if (depth > 0) {
      add_tree(path, depth - 1, digest);
    }
  }
}

constexpr int deepest_watched = 16;  // Ends a loop of links.

void add_kit(const fs::path& folder, Digest& digest) {
  add_tree(folder / "content", deepest_watched, digest);
  for (const std::string_view place : library_folders) {
    for (const fs::path& path : list_folder(folder / place)) {
      if (path.extension() == ".so" || (path.stem() == "kit" && syntax_of(path)))
        add_file(path, digest);
    }
  }
}

void add_plugin(const fs::path& plugin, Digest& digest) {
  add_kit(plugin, digest);
  // A patch may name a file anywhere in the plugin, though hardly among its code.
  for (const fs::path& path : list_folder(plugin)) {
    constexpr std::array passed_over = {"content", "src", "tests", "build", "build-web", "target"};
    if (std::ranges::count(passed_over, path.filename().string()) != 0) continue;
    is_folder(path) ? add_tree(path, deepest_watched, digest) : add_file(path, digest);
  }
}

}  // namespace

FileWatch::FileWatch(const Game& game)
    : game_folder_(game.project.folder),
      kit_paths_(game.environment->kit_paths(game.options.kit_paths)) {
  kit_paths_.push_back(game_folder_ / "kits");
  if (game.options.mods) {
    for (const ModsFolder::Mod& mod : game.options.mods->mods) {
      if (!mod.id.empty()) mod_folders_.push_back(mod.folder);
    }
  }
  reported_ = latest_ = fingerprint();
}

bool FileWatch::poll() {
  const std::uint64_t now = fingerprint();
  if (std::exchange(latest_, now) != now) return false;
  return std::exchange(reported_, now) != now;
}

std::uint64_t FileWatch::fingerprint() const {
  const DiskFileSystem disk;
  Digest digest;
  for (const fs::path& file : disk.documents_named(game_folder_, "game")) add_file(file, digest);
  add_tree(game_folder_ / "content", deepest_watched, digest);
  for (const fs::path& plugin : list_folder(game_folder_ / "plugins")) {
    add_plugin(plugin, digest);
  }
  for (const fs::path& mod : mod_folders_) add_plugin(mod, digest);
  if (const fs::path user = user_folder(); !user.empty()) add_file(user / "trust", digest);
  for (const fs::path& path : kit_paths_) {
    if (!manifest_file(disk, path).empty()) {
      add_kit(path, digest);
      continue;
    }
    for (const fs::path& folder : list_folder(path)) add_kit(folder, digest);
  }
  return digest.value();
}

}  // namespace kithost
