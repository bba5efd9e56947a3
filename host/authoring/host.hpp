#pragma once

#include "platform/crash_context.hpp"
#include "project/project.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace kithost {

std::string_view host_version();

enum class LogLevel : std::uint8_t { debug, info, warning, error };

struct LogRecord {
  LogLevel level = LogLevel::info;
  std::string_view kit;
  std::optional<std::uint64_t> tick;  ///< None while the game compiles.
  std::string_view message;
};

struct HostOptions {
  /// The bundled plugins are in plugins/, beside this folder.
  std::filesystem::path bundled_kits;
  LogLevel log_level = LogLevel::info;
  /// Takes the log in place of stderr. It is called on each world's own thread.
  std::function<void(const LogRecord&)> on_log;
  bool allows_native_plugins = true;
};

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

/// None for a kit that is only data.
std::optional<LibraryInfo> library_of(const Game& game, std::string_view kit);
/// Whether the system's loader still holds a library.
bool is_loaded(const std::string& loaded_path);

/// Owns the log and the loaded libraries. Copies share them, and any thread may use one.
class Host {
 public:
  explicit Host(HostOptions options = {});

  /// Where kits are sought after a game's own: `extra`, KITHOST_KIT_PATH, then the bundled ones.
  [[nodiscard]] std::vector<std::filesystem::path> kit_paths(
      std::vector<std::filesystem::path> extra) const;

  [[nodiscard]] std::filesystem::path bundled_plugins() const;

  /// Null after a fault. Reports every fault that it can find.
  GamePtr open(const std::filesystem::path& folder, const GameOptions& options,
               Diagnostics& diagnostics, CrashContext* crash_context = nullptr) const;

  /// As `open`, but gives what it read even after a fault, and leaves each plugin's with it.
  Project survey(const std::filesystem::path& folder, const GameOptions& options,
                 Diagnostics& diagnostics, CrashContext* crash_context = nullptr) const;

  /// The KH_PROCESSOR flags of this machine, less AVX2 if KITHOST_AVX2 is 0.
  [[nodiscard]] std::uint64_t processor() const { return processor_; }

  void log(const LogRecord& record) const;

  struct Shared;

 private:
  std::shared_ptr<Shared> shared_;
  std::uint64_t processor_ = 0;
};

}  // namespace kithost
