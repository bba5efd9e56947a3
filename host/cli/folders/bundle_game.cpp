#include "folders/bundle_game.hpp"

#include <fmt/format.h>

#include "authoring/bundler.hpp"
#include "authoring/importer.hpp"
#include "folders/subcommands.hpp"
#include "manifest/discovery.hpp"
#include "project/named_files.hpp"
#include "session/mod_choices.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

/// The files that a plugin's patches and documents name elsewhere in its folder, each from there.
std::set<fs::path> named_outside_content(const Project& project, const Manifest& plugin) {
  std::set<fs::path> files;
  const auto add = [&](const fs::path& path) {
    if (find_owner(project, Location::of_path(path.string())) != &plugin) return;
    const fs::path file = path.lexically_relative(plugin.folder);
    if (*file.begin() != "content" && *file.begin() != "patches") files.insert(file);
  };
  for (const auto& [key, file] : project.files) add(file->path);
  for (const auto& [name, path] : project.plugins->asset_sources) add(path);
  for (const fs::path& path : project.plugins->overlay_files) add(path);
  return files;
}

/// A plugin becomes a bundled one: it is now part of the program that the player chose to run.
void copy_kit(OutputFolder& output, const fs::path& bundle, const Game& game, const Manifest& kit) {
  const Plugin* plugin = project_of(game).plugins->loaded(kit.id);
  const fs::path to = bundle / (plugin != nullptr ? bundled_plugins_folder : "kits") / kit.id;
  require_unbundled(kit.folder);
  const fs::path manifest = manifest_file(*disk_files(), kit.folder);
  output.copy(manifest, to / manifest.filename());
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(kit.folder, ignored)) {
    const std::string name = entry.path().filename();
    const bool is_data = name == "content" || (plugin != nullptr && name == "patches");
    if (is_data || is_licence(name)) output.copy(entry.path(), to / name, kit.folder);
  }
  for (const fs::path& file : named_outside_content(project_of(game), kit))
    output.copy(kit.folder / file, to / file, kit.folder);
  if (plugin != nullptr && plugin->code) {
    // The bytes that were trusted, and not what the files hold by now.
    for (const auto& [name, bytes] : plugin->code->libraries) output.write(to / name, bytes);
  } else if (const auto library = library_of(game, kit.id)) {
    output.copy(library->file, to / library->file.filename());
    for (const fs::path& file : find_importers(kit)) output.copy(file, to / file.filename());
  }
}

}  // namespace

GamePtr open_to_ship(Invocation& invocation, const std::string& game, const std::string& folder) {
  require_unused(folder);
  allow_output(invocation.confinement(), folder);
  GamePtr opened = invocation.open(game, false, Severity::error);
  if (!opened || invocation.diagnostics.has_errors()) return nullptr;
  // One that is listed as off is shipped too, since the player may switch it on.
  Value all_on;
  for (const Plugin& plugin : project_of(*opened).plugins->all) {
    if (plugin.is_off) all_on.set(plugin.id, true);
  }
  if (!all_on.is_null())
    opened =
        open_with_choices(*opened, Value::map({{"enabled", all_on}}), &invocation.crash_context);
  const Project& project = project_of(*opened);
  require_outside_content(project.folder, folder);
  for (const Plugin& plugin : project.plugins->all) {
    if (plugin.is_loaded()) continue;
    throw Error(
        "missing-plugin", plugin.wanted_at,
        fmt::format("the plugin {} is skipped, so the bundle would lack it", quoted(plugin.id)),
        "leave out --no-native-plugins, or remove the plugin from the game");
  }
  return opened;
}

void write_bundle(Invocation& invocation, OutputFolder& output, const fs::path& bundle,
                  const Game& game, NativeLibraries libraries) {
  const Project& project = project_of(game);
  require_unbundled(project.folder);
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(project.folder, ignored)) {
    const std::string name = entry.path().filename();
    const bool is_game_file = entry.path().stem() == "game" && syntax_of(name);
    if (is_game_file || name == "content" || is_licence(name))
      output.copy(entry.path(), bundle / name, project.folder);
  }
  for (const ManifestPtr& kit : project.catalog.manifests().subspan(1))
    copy_kit(output, bundle, game, *kit);
  convert_to_bundle(invocation.host(), output.stage() / bundle, libraries,
                    &invocation.crash_context);
}

void bundle_game(Invocation& invocation, const std::string& game, const std::string& folder) {
  const GamePtr opened = open_to_ship(invocation, game, folder);
  if (!opened) return;
  OutputFolder output(folder, &invocation.confinement());
  write_bundle(invocation, output, {}, *opened);
  output.commit();
  invocation.put("folder", folder);
  invocation.print(fmt::format("bundled {} in {}", project_of(*opened).id, shell_word(folder)));
}

}  // namespace kithost::cli
