#pragma once

#include <cstdint>
#include <filesystem>

#include "platform/files.hpp"

namespace kithost::cli {

/// What a confined process may do with a file, or with all that is under a folder.
enum class FileRight : std::uint8_t {
  list,
  read,
  /// Also to make, replace and delete plain files, but no links or folders.
  write,
  /// Also to make links and folders.
  scratch,
};

/// The files that a process will keep when it gives up all others. It uses only the first version
/// of Landlock, so that it works alike on every kernel. The system call filter does the rest.
///
/// The constructor and `enforce` throw std::system_error.
class FileRules {
 public:
  static bool are_supported();

  FileRules();

  /// Follows links. A path that leads nowhere is passed over.
  void allow(const std::filesystem::path& path, FileRight right);
  /// Binds every thread of the process, for good.
  void enforce() const;

 private:
  Descriptor ruleset_;
};

}  // namespace kithost::cli
