#pragma once

#include <filesystem>
#include <kithost/host/host.hpp>
#include <string>
#include <vector>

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

/// The game in which a kit is tried: links to a real game's files, or the kit alone. It has no
/// kits/ of its own, so that the kit's folder can come first on the search path.
class TrialGame {
 public:
  /// With `game` empty, it is the kit's sample game if there is one. Throws Error.
  TrialGame(const Manifest& kit, const std::filesystem::path& game,
            std::vector<std::filesystem::path> kit_paths);

  /// The real game, or empty.
  [[nodiscard]] const std::filesystem::path& source() const { return source_; }

  /// Loads no library.
  [[nodiscard]] Project read(Diagnostics& diagnostics) const;
  /// With new copies of the libraries, so that no global outlasts it, and with the log dropped.
  GamePtr open(Diagnostics& diagnostics, Activity& activity) const;
  /// Throws Error.
  GamePtr open(Activity& activity) const;

  /// The diagnostic, pointing at the real game's file rather than at the link.
  [[nodiscard]] Diagnostic relocated(Diagnostic diagnostic) const;

  ScratchFolder scratch;

 private:
  void link_source(const Manifest& kit);
  void write_game_file(Value game, const Manifest& kit);

  std::filesystem::path folder_ = scratch / "game";
  std::filesystem::path source_;
  std::filesystem::path source_file_;
  std::filesystem::path written_file_;
  std::vector<std::filesystem::path> kit_paths_;
};

}  // namespace kithost::cli::verify
