#include "runtime/opening.hpp"

#include "project/bundle_file_system.hpp"
#include "project/name_sets.hpp"
#include "runtime/game.hpp"
#include "runtime/plugin_faults.hpp"
#include "runtime/variants.hpp"

namespace kithost {

namespace {

/// Takes what it can from the bundle, and leaves the rest to the environment's importers.
ImportHook make_import_hook(const std::shared_ptr<const BundleFileSystem>& files, const Game& game,
                            CrashContext* crash_context) {
  return [files, &game, crash_context](Project& project, std::span<ImportJob> jobs,
                                       Diagnostics& diagnostics) {
    std::vector<ImportJob*> rest;
    for (ImportJob& job : jobs) {
      if (!files->import(project, job, diagnostics)) rest.push_back(&job);
    }
    if (!rest.empty()) game.environment->import(game, project, rest, diagnostics, crash_context);
  };
}

}  // namespace

std::string_view host_version() { return KITHOST_VERSION; }

OpeningAttempt try_opening(const EnvironmentPtr& environment, const std::filesystem::path& folder,
                           const GameOptions& options, CrashContext* crash_context) {
  const auto files = std::make_shared<const BundleFileSystem>(environment->files());
  const auto open = [&](const PluginOptions& plugins) {
    OpeningAttempt attempt{std::make_shared<Game>(environment, options), {}};
    Game& game = *attempt.game;
    game.project = read_project(files, folder, environment->kit_paths(options.kit_paths),
                                options.config, attempt.faults, &plugins, environment->manifests(),
                                make_import_hook(files, game, crash_context));
    // The game keeps a hook for longer than the crash context lives, so that hook has none.
    game.import = make_import_hook(files, game, nullptr);
    prepare_game(game, attempt.faults, crash_context);
    check_mentions(game.project, attempt.faults);
    keep_strict_names(game.project);
    if (!attempt.faults.has_errors()) check_layers(attempt.game, attempt.faults);
    return attempt;
  };
  PluginOptions plugins = environment->plugin_options();
  plugins.listed = options.plugins;
  plugins.withheld = options.withheld_plugin;
  plugins.patches = options.patches;
  plugins.mods = options.mods;
  plugins.mod_choices = options.mod_choices;
  return open_around_faulty_plugins(open, std::move(plugins));
}

GamePtr open_game(const EnvironmentPtr& environment, const std::filesystem::path& folder,
                  const GameOptions& options, Diagnostics& diagnostics,
                  CrashContext* crash_context) {
  const std::size_t errors = diagnostics.error_count();
  const OpeningAttempt attempt = try_opening(environment, folder, options, crash_context);
  report_skipped(*attempt.game->project.plugins, options.plugin_faults, diagnostics);
  diagnostics.append(attempt.faults);
  const bool is_sound = diagnostics.error_count() == errors && !attempt.faults.has_errors();
  return is_sound ? attempt.game : nullptr;
}

GamePtr reopen_game(const Game& old, Diagnostics& warnings, CrashContext* crash_context) {
  // The system's loader would take a rebuilt file for the one that it has under that path.
  GameOptions options = old.options;
  options.libraries_in_place = false;
  Diagnostics diagnostics;
  GamePtr game =
      open_game(old.environment, old.project.folder, options, diagnostics, crash_context);
  if (!game) throw Error(diagnostics);
  // A slip in a plugin that is being worked on must not take it out of the running world.
  for (const Plugin& plugin : game->project.plugins->all) {
    if (!plugin.is_loaded() && !plugin.is_unwanted && old.project.plugins->loaded(plugin.id))
      throw Error(plugin.faults);
  }
  warnings.append(diagnostics);
  return game;
}

}  // namespace kithost
