#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>

namespace kithost::cli {

/// A free place in a game's plugins/.removed/, for a folder that is removed or replaced. Nothing
/// tells whether a person has edited such a folder or has another copy, so none is ever deleted.
/// Its functions throw Error.
class SetAside {
 public:
  /// The place is named after `folder`, which lies in plugins/, and `version`, which may be empty.
  SetAside(const std::filesystem::path& folder, const std::string& version);
  SetAside(const SetAside&) = delete;
  SetAside& operator=(const SetAside&) = delete;
  /// If the edit did not happen, it leaves all as it was.
  ~SetAside();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Moves a staged plugin here, so that one exchange installs it and sets the old one aside. The
  /// old one is then never in the stage, which is deleted even after a kill.
  void hold(const std::filesystem::path& staged);

 private:
  std::filesystem::path path_;
  std::filesystem::path staged_;
  std::optional<ino_t> staged_inode_;
};

}  // namespace kithost::cli
