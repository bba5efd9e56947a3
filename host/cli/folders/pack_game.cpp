// A game with the command, kits and libraries that it needs, laid out as an installation is.

#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <array>
#include "manifest/discovery.hpp"
#include "documents/documents.hpp"
#include "authoring/importer.hpp"

#include "folders/output_folder.hpp"
#include "folders/subcommands.hpp"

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

/// A plugin becomes a bundled one: it is now part of the program that the player chose to run.
void pack_kit(OutputFolder& output, const Game& game, const Manifest& kit) {
  const Plugin* plugin = project_of(game).plugins->loaded(kit.id);
  const fs::path to =
      fs::path(plugin != nullptr ? "lib/kithost/plugins" : "lib/kithost/kits") / kit.id;
  const fs::path manifest = manifest_file(kit.folder);
  output.copy(manifest, to / manifest.filename());
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(kit.folder, ignored)) {
    const std::string name = entry.path().filename();
    const bool is_data = plugin != nullptr && (name == "content" || name == "patches");
    if (is_data || is_licence(name)) output.copy(entry.path(), to / name, kit.folder);
  }
  if (plugin != nullptr && plugin->code) {
    // The bytes that were trusted, and not what the files hold by now.
    for (const auto& [name, bytes] : plugin->code->libraries) output.write(to / name, bytes);
  } else if (const auto library = library_of(game, kit.id)) {
    output.copy(library->file, to / library->file.filename());
    for (const fs::path& file : find_importers(kit)) output.copy(file, to / file.filename());
  }
}

}  // namespace

void pack_game(Invocation& invocation, const std::string& game, const std::string& folder) {
  require_unused(folder);
  const GamePtr opened = invocation.open(game, false, Severity::error);
  if (!opened || invocation.diagnostics.has_errors()) return;
  const Project& project = project_of(*opened);
  require_outside_content(project.folder, folder);
  for (const Plugin& plugin : project.plugins->all) {
    if (plugin.is_loaded()) continue;
    throw Error(
        "missing-plugin", plugin.wanted_at,
        fmt::format("the plugin {} is skipped, so the pack would lack it", quoted(plugin.id)),
        "pack without --no-native-plugins, or remove the plugin from the game");
  }

  OutputFolder output(folder);
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(project.folder, ignored)) {
    const std::string name = entry.path().filename();
    const bool is_game_file = entry.path().stem() == "game" && syntax_of(name);
    if (is_game_file || name == "content" || is_licence(name))
      output.copy(entry.path(), "game/" + name, project.folder);
  }
  for (const ManifestPtr& kit : project.catalog.manifests().subspan(1))
    pack_kit(output, *opened, *kit);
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
