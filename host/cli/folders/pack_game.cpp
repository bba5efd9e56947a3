// A game's bundle, with the command and the libraries that it needs.

#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <array>

#include "folders/bundle_game.hpp"
#include "folders/output_folder.hpp"
#include "folders/subcommands.hpp"
#include "platform/folders.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view launcher = R"sh(#!/bin/sh
# Plays the game in a browser. `./play --help` lists the options.
here=$(dirname -- "$(readlink -f -- "$0")")
unset KITHOST_KIT_PATH
exec "$here/bin/kithost" play "$here/game" "$@"
)sh";

/// The player's own must be used, since their other libraries are built against them.
bool is_the_systems(const std::string& name) {
  constexpr std::array<std::string_view, 9> starts = {"ld-linux",    "linux-vdso", "libc.",
                                                      "libm.",       "libdl.",     "librt.",
                                                      "libpthread.", "libgcc_s.",  "libstdc++."};
  return std::ranges::any_of(starts, [&](std::string_view each) { return name.starts_with(each); });
}

std::vector<fs::path> loaded_libraries() {
  std::vector<fs::path> files;
  ::dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* into) {
        if (*library->dlpi_name != '\0')
          static_cast<std::vector<fs::path>*>(into)->emplace_back(library->dlpi_name);
        return 0;
      },
      &files);
  return files;
}

/// With the game open, the loader has all that the command and its kits need. Gives the names of
/// those that came with no licence notice.
std::vector<std::string> pack_runtime(OutputFolder& output, const Game& game) {
  std::vector<fs::path> files = loaded_libraries();
  for (const ManifestPtr& kit : project_of(game).catalog.manifests().subspan(1)) {
    if (const auto library = library_of(game, kit->id)) std::erase(files, library->loaded_path);
  }
  std::vector<std::string> without_notice;
  for (const fs::path& file : files) {
    const std::string name = file.filename();
    std::error_code ignored;
    if (is_the_systems(name) || !fs::exists(file, ignored)) continue;
    output.copy(file, "lib/kithost/runtime/" + name);
    const fs::path notice = file.string() + ".copyright";
    output.copy(notice, "lib/kithost/runtime" / notice.filename());
    if (!fs::exists(notice, ignored)) without_notice.push_back(name);
  }
  return without_notice;
}

/// A mod may require any of them. Those that the game uses are in its bundle already.
void pack_other_kits(OutputFolder& output) {
  const fs::path kits = "lib/kithost/kits";
  for (const fs::path& kit : list_folder(own_prefix() / kits)) {
    if (fs::exists(output.stage() / "game/kits" / kit.filename())) continue;
    for (const fs::path& part : list_folder(kit)) {
      if (part.filename() != "tests") output.copy(part, kits / kit.filename() / part.filename());
    }
  }
}

}  // namespace

void pack_game(Invocation& invocation, const std::string& game, const std::string& folder) {
  const GamePtr opened = open_to_ship(invocation, game, folder);
  if (!opened) return;
  const Project& project = project_of(*opened);
  OutputFolder output(folder, &invocation.confinement());
  write_bundle(invocation, output, "game", *opened);
  pack_other_kits(output);
  output.copy("/proc/self/exe", "bin/kithost");
  output.copy(shared_part("LICENSE"), "share/kithost/LICENSE");
  const std::vector<std::string> without_notice = pack_runtime(output, *opened);
  output.write("play", launcher, true);
  output.commit();

  const std::string play = (fs::path(folder) / "play").string();
  invocation.put("launcher", play);
  invocation.print(fmt::format("packed {}; to play it, run {}", project.id, shell_word(play)));
  if (without_notice.empty()) return;
  invocation.print(fmt::format("before you share it, add the licences of these libraries: {}",
                               fmt::join(without_notice, ", ")));
}

}  // namespace kithost::cli
