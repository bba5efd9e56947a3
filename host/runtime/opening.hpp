#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "platform/crash_context.hpp"
#include "project/project.hpp"

namespace kithost {

std::string_view host_version();

class Environment;
using EnvironmentPtr = std::shared_ptr<const Environment>;

struct GameOptions {
  std::vector<std::filesystem::path> kit_paths;
  /// By kit id, merge patches over the config in game.yaml.
  Value config;
  /// Loads each library's own file, which profilers prefer, rather than a private copy. Such a file
  /// must not be overwritten while the game is open.
  bool libraries_in_place = false;
  /// In place of the list in game.yaml.
  std::optional<std::vector<std::string>> plugins;
  /// What it is when a plugin fails. After a warning the game opens without that plugin.
  Severity plugin_faults = Severity::warning;
  /// A plugin whose own code must not run even if it is trusted. A bundled one's still does.
  std::string withheld_plugin;
  /// A player's own plugins, which follow the game's. Null when there is no folder for them.
  std::shared_ptr<const ModsFolder> mods;
  /// What a player has chosen: {enabled: {ID: BOOL}, order: [ID], config: {ID: MERGE_PATCH}}.
  Value mod_choices;
  /// A list of patches, as a plugin has them. They apply after every plugin, as the game's own.
  Value patches;
};

/// An opened project with its kits loaded and compiled. Any number of worlds may share it.
struct Game;
using GamePtr = std::shared_ptr<const Game>;

const Project& project_of(const Game& game);
/// The game's own tick rate.
std::uint32_t rate_of(const Game& game);

/// The scenes that kits have declared: {start, menu, loading, end, order, links, scenes}. A link is
/// {from, to, label}, and `scenes` maps ids to {kind, role, file, assets}. What is unset is null.
Value flow_of(const Game& game);

/// Warns of all that saves of `old` may hold which `game` neither has nor migrates.
void check_against(const Game& game, const Game& old, Diagnostics& diagnostics);

/// What the system's loader knows of a kit's library.
struct LibraryInfo {
  std::filesystem::path file;
  std::string loaded_path;  ///< For `is_loaded`.
  std::vector<std::string> exports;
};

/// None for a kit that is only data, or whose code came from another loader.
std::optional<LibraryInfo> library_of(const Game& game, std::string_view kit);

/// A game as far as it could be opened.
struct OpeningAttempt {
  std::shared_ptr<Game> game;
  Diagnostics faults;
};

/// Reads the game or bundle in `folder`, and loads and compiles its kits. Null after a fault.
/// Reports every fault that it can find.
GamePtr open_game(const EnvironmentPtr& environment, const std::filesystem::path& folder,
                  const GameOptions& options, Diagnostics& diagnostics,
                  CrashContext* crash_context = nullptr);

/// As `open_game`, but gives what it read even after a fault, and leaves each plugin's faults with
/// that plugin.
OpeningAttempt try_opening(const EnvironmentPtr& environment, const std::filesystem::path& folder,
                           const GameOptions& options, CrashContext* crash_context);

/// Opens the game's files again, as they are now. Throws Error, also when a plugin that was loaded
/// would now be skipped.
GamePtr reopen_game(const Game& old, Diagnostics& warnings, CrashContext* crash_context);

}  // namespace kithost
