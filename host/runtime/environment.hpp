#pragma once

#include "platform/log.hpp"
#include "platform/processor.hpp"
#include "platform/storage.hpp"
#include "runtime/library_cache.hpp"
#include "runtime/opening.hpp"

namespace kithost {

/// All that the player is given by the program around it. Any thread may use one.
/// The defaults are those of a program that plays only bundles.
class Environment {
 public:
  virtual ~Environment() = default;

  /// Where the game, its kits and its plugins are read from.
  [[nodiscard]] virtual FileSystemPtr files() const = 0;
  /// A kit's code. Null after reporting what is wrong and how to cure it.
  virtual std::shared_ptr<const Library> load_kit(const Game& game, const Manifest& kit,
                                                  Diagnostics& diagnostics) const = 0;
  /// Called on each world's own thread.
  virtual void log(const LogRecord& record) const = 0;

  /// Where kits are sought after a game's own, beginning with `extra`.
  [[nodiscard]] virtual std::vector<std::filesystem::path> kit_paths(
      std::vector<std::filesystem::path> extra) const {
    return extra;
  }
  [[nodiscard]] virtual PluginOptions plugin_options() const { return {}; }
  [[nodiscard]] virtual ManifestCache* manifests() const { return nullptr; }

  /// Does the jobs that no bundle has done already, as an `ImportHook` would.
  virtual void import(const Game& game, Project& project, std::span<ImportJob* const> jobs,
                      Diagnostics& diagnostics, CrashContext* crash_context) const;

  /// Where a session keeps its slots and the user's settings, unless it is told otherwise. Null
  /// when there is no such place.
  [[nodiscard]] virtual std::shared_ptr<Storage> open_saves(const Project& /*project*/) const {
    return nullptr;
  }
  [[nodiscard]] virtual std::shared_ptr<Storage> open_settings() const { return nullptr; }

  /// The KH_PROCESSOR flags.
  const std::uint64_t processor = detect_processor_features();
};

}  // namespace kithost
