#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "manifest/manifest.hpp"
#include "platform/file_system.hpp"

namespace kithost {

struct ModsFolder;

/// The libraries that a plugin ships, as they were when they were hashed.
struct NativeCode {
  std::string sha256;
  std::string main;  ///< The kit's own, among `libraries`.
  /// The bytes of each, by its path from the plugin's folder.
  std::map<std::string, std::string> libraries;
};

/// A plugin that a game asks for, whether or not it loads.
struct Plugin {
  std::string id;
  Location wanted_at;
  Value config;
  ManifestPtr manifest;  ///< Null when it is missing or faulty.
  bool is_bundled = false;
  std::shared_ptr<const NativeCode> code;  ///< Null for a bundled one, and for one of data alone.
  Diagnostics faults;                      ///< Why it is skipped.
  bool is_unwanted = false;                ///< It is skipped at the user's wish, which is no fault.
  std::vector<Location> patches;           ///< In the order in which they apply.
  bool is_off = false;                     ///< It is switched off, and so is unwanted too.
  bool is_players = false;                 ///< The game was opened with a player's mods or choices.
  Value players_config;                    ///< The part of `config` that the player chose.

  [[nodiscard]] bool is_loaded() const { return !faults.has_errors(); }
};

/// What plugins did to one document or config.
struct PatchHistory {
  /// A value that one of them overwrote or removed. It keeps its own location.
  struct Loss {
    std::vector<std::string> path;
    Value value;
    Location by;
    bool is_removal = false;
  };
  struct Unapplied {
    Location patch;
    std::string reason;
  };

  std::vector<Loss> losses;
  std::vector<Unapplied> unapplied;
};

/// A game's plugins, in the order in which they apply.
class Plugins {
 public:
  Plugins() = default;
  explicit Plugins(std::vector<Plugin> plugins);

  /// Whether or not it is loaded. Null if the game has no such plugin.
  [[nodiscard]] const Plugin* find(std::string_view id) const;
  /// Null unless it is loaded.
  [[nodiscard]] const Plugin* loaded(std::string_view id) const;
  /// The plugin in whose folder this is. Null for the game's own, and for a kit's.
  [[nodiscard]] const Plugin* at(const Location& location) const;
  /// The first place in the value, at any depth, that a plugin wrote. Null when there is none.
  [[nodiscard]] const Location* trace_in(const Value& value) const;

  std::vector<Plugin> all;
  /// By "KIT.KIND/ID" or "config/KIT".
  std::map<std::string, PatchHistory, std::less<>> histories;
  /// By an asset's file, what patches made of it: `assetPatches` in docs/protocol.md.
  Value asset_patches = Value::map();
  /// By `src`, the file of each asset patch, whether or not the patch applies.
  std::map<std::string, std::filesystem::path, std::less<>> asset_sources;
  /// The documents that overlays name, whether or not they apply.
  std::vector<std::filesystem::path> overlay_files;

 private:
  std::map<std::string, std::size_t, std::less<>> by_id_;
  std::map<std::string, std::size_t, std::less<>> by_folder_;
};

/// Where a bundle has the plugins that its author shipped with it.
inline constexpr std::string_view bundled_plugins_folder = "bundled-plugins";

struct PluginOptions {
  std::filesystem::path bundled;
  /// In place of the game's own list.
  std::optional<std::vector<std::string>> listed;
  bool allows_native = true;
  std::string withheld;  ///< As `GameOptions::withheld_plugin`.
  Value patches;         ///< As `GameOptions::patches`.
  /// For a caller that will load no library, so that no plugin is skipped for its code.
  bool reads_data_only = false;
  /// Gives the libraries of an installed plugin if the user trusts them, and otherwise reports why
  /// not. Without this function, no installed plugin's code may run.
  std::function<std::shared_ptr<const NativeCode>(const Manifest&, Diagnostics&)> read_trusted_code;
  /// As in `GameOptions`.
  std::shared_ptr<const ModsFolder> mods;
  Value mod_choices;

  // For finding which plugin is at fault.
  std::map<std::string, Diagnostics, std::less<>> known_faults;
  std::size_t most_plugins = std::numeric_limits<std::size_t>::max();
  std::size_t most_patches = std::numeric_limits<std::size_t>::max();  ///< Of the last plugin.
};

/// The manifest of a plugin in the game's plugins/, or else a bundled one. Throws Error.
Plugin find_plugin(const FileSystemPtr& files, const std::filesystem::path& game,
                   const std::filesystem::path& bundled, const std::string& id);
/// The ids of those in the game's plugins/, listed or not.
std::vector<std::string> installed_plugins(const FileSystemPtr& files,
                                           const std::filesystem::path& game);

struct Project;

/// Who set each value of a document or config: {target, document, values, removed, unapplied}.
/// docs/plugins.md has the shapes. Throws Error.
Value provenance(const Project& project, std::string_view target);

}  // namespace kithost
