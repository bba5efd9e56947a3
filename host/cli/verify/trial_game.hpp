#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "authoring/host.hpp"
#include "invocation.hpp"

namespace kithost::cli::verify {

/// A private folder that goes with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::filesystem::path operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// The game in which a kit or plugin is tried: links to a real game's files, or the kit alone. It
/// has no kits/ of its own, so that the kit's folder can come first on the search path.
///
/// It has bundled plugins of its own too. A plugin that is not installed joins those, since the
/// user has named it as their own code. An installed one stays installed, and so needs trust.
class TrialGame {
 public:
  /// With `game` empty, it is the one that the kit is installed in, or else its sample game if
  /// there is one. Failing those, a game is made up, with the id `own_id` unless that is empty.
  /// Throws Error.
  TrialGame(const Manifest& kit, const std::filesystem::path& game, const Invocation& invocation,
            const std::string& own_id);

  /// The real game, or empty.
  [[nodiscard]] const std::filesystem::path& source() const { return source_; }

  /// Loads no library.
  [[nodiscard]] Project read(Diagnostics& diagnostics) const;
  /// With new copies of the libraries, so that no global outlasts it, and with the log dropped.
  GamePtr open(Diagnostics& diagnostics, CrashContext& crash_context) const;
  /// Throws Error.
  GamePtr open(CrashContext& crash_context) const;

  /// The diagnostic, pointing at the real game's file rather than at the link.
  [[nodiscard]] Diagnostic relocated(Diagnostic diagnostic) const;

  ScratchFolder scratch;
  /// For what checks tell each other. A confined check may write only here, since the next check
  /// would load any code that it put in the game.
  std::filesystem::path results = scratch / "results";

 private:
  /// The real game's file, or null if that is faulty. Throws Error if there is none.
  Value link_source();
  void link(const std::filesystem::path& target, const std::filesystem::path& name);
  void link_plugins(const std::filesystem::path& from, const std::filesystem::path& to,
                    const Manifest& but);
  void add_as_kit(Value game, const Manifest& kit);
  void add_as_plugin(const Value& game, const Manifest& kit);
  void write_game_file(const Value& game);

  std::filesystem::path folder_ = scratch / "game";
  std::filesystem::path bundled_plugins_ = scratch / "plugins";
  std::filesystem::path source_;
  std::filesystem::path source_file_;
  std::filesystem::path written_file_;
  /// Each link, and what it leads to as the user would name that.
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> links_;
  GameOptions options_;
  HostOptions host_options_;
};

}  // namespace kithost::cli::verify
