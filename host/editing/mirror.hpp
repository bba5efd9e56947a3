#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "documents/diagnostics.hpp"

namespace kithost {

/// New bytes by relative path. No bytes means that the file is gone.
using FileChanges = std::map<std::filesystem::path, std::optional<std::string>>;
/// By relative path, what stands in its place. That may be absent, and then so is the path.
using StandIns = std::map<std::filesystem::path, std::filesystem::path>;

/// A folder as it would be after some changes: a temporary one with the changed files, and links to
/// all the rest. Throws Error when it cannot be made.
class Mirror {
 public:
  Mirror(std::filesystem::path original, const FileChanges& changes, const StandIns& stand_ins);
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;
  ~Mirror();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// The same diagnostics, speaking of the original folder.
  [[nodiscard]] Diagnostics as_original(const Diagnostics& diagnostics) const;

 private:
  void fill(const FileChanges& changes, const StandIns& stand_ins) const;

  std::filesystem::path original_;
  std::filesystem::path folder_;
};

}  // namespace kithost
