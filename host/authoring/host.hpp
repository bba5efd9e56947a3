#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "platform/crash_context.hpp"
#include "platform/log.hpp"
#include "runtime/opening.hpp"

namespace kithost {

class Confinement;

struct HostOptions {
  /// The bundled plugins are in plugins/, beside this folder.
  std::filesystem::path bundled_kits;
  LogLevel log_level = LogLevel::info;
  /// Takes the log in place of stderr. It is called on each world's own thread.
  LogSink on_log;
  bool allows_native_plugins = true;
  /// Without one, a third party's native code runs with the process's rights, after a warning.
  std::shared_ptr<Confinement> confinement;
};

/// Opens games from their folders. It owns the log and the loaded libraries. Copies share those,
/// and any thread may use one.
class Host {
 public:
  explicit Host(HostOptions options = {});

  [[nodiscard]] const HostOptions& options() const;
  [[nodiscard]] Confinement& confinement() const { return *options().confinement; }

  /// Where kits are sought after a game's own: `extra`, KITHOST_KIT_PATH, then the bundled ones.
  [[nodiscard]] std::vector<std::filesystem::path> kit_paths(
      std::vector<std::filesystem::path> extra) const;

  [[nodiscard]] std::filesystem::path bundled_plugins() const;

  /// For `read_project`, with the user's trust.
  [[nodiscard]] PluginOptions plugin_options() const;

  /// As `open_game`.
  GamePtr open(const std::filesystem::path& folder, const GameOptions& options,
               Diagnostics& diagnostics, CrashContext* crash_context = nullptr) const;

  /// As `open`, but gives what it read even after a fault, and leaves each plugin's with it.
  Project survey(const std::filesystem::path& folder, const GameOptions& options,
                 Diagnostics& diagnostics, CrashContext* crash_context = nullptr) const;

  void log(const LogRecord& record) const;

 private:
  friend class FolderEnvironment;
  struct Shared;

  std::shared_ptr<Shared> shared_;
};

/// The disk as the tools read it: YAML, JSON and bundles.
FileSystemPtr disk_files();

}  // namespace kithost
