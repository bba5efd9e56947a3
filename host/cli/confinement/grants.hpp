#pragma once

#include <filesystem>
#include <vector>

#include "confinement/landlock.hpp"
#include "runtime/opening.hpp"

namespace kithost::cli {

/// Works out what a confined process must still be able to read.
class ReadGrants {
 public:
  /// Begins with the system's libraries and the installation.
  explicit ReadGrants(FileRules& rules);

  /// A game's folder, and whatever its author has linked into it.
  void add_game(const std::filesystem::path& folder);
  /// The game that is being opened, with its kits and plugins wherever they are.
  void add_opening(const Game& game, const Project& project);
  /// A file, or a folder with all that is in it.
  void add(const std::filesystem::path& path);

  /// Whether a later run could take a file in this folder for a kit, for content or for trust.
  [[nodiscard]] bool could_hold_code(const std::filesystem::path& folder) const;

 private:
  void add_kits(const std::filesystem::path& folder);
  void add_linked(const std::filesystem::path& folder, int depth);

  FileRules& rules_;
  /// What must not lie inside a writable folder.
  std::vector<std::filesystem::path> read_;
  /// What a writable folder must not lie inside.
  std::vector<std::filesystem::path> guarded_;
  /// Folders in which any subfolder may be taken for a kit.
  std::vector<std::filesystem::path> searched_;
};

}  // namespace kithost::cli
