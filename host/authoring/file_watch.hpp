#pragma once

#include <cstdint>

#include "authoring/host.hpp"

namespace kithost {

/// Notices changes to a game's files, and to the manifest or library of any kit on its search path.
/// It polls, which works the same on every file system and however a file is replaced.
class FileWatch {
 public:
  explicit FileWatch(const Game& game);

  /// True once for each change, when two polls in a row have found the files the same. So a file
  /// that is still being written is left alone. Call it a few times a second.
  bool poll();

 private:
  [[nodiscard]] std::uint64_t fingerprint() const;

  std::filesystem::path game_folder_;
  std::vector<std::filesystem::path> kit_paths_;
  std::vector<std::filesystem::path> mod_folders_;
  std::uint64_t reported_ = 0;
  std::uint64_t latest_ = 0;
};

}  // namespace kithost
