#include "plugins/set_aside.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "documents/diagnostics.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

std::optional<ino_t> inode_at(const fs::path& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 ? std::optional(status.st_ino) : std::nullopt;
}

[[noreturn]] void refuse_to_set_aside(const fs::path& folder, const std::string& why) {
  throw Error("unwritable-file", Location::of_path(folder.string()),
              "the plugin's folder cannot be moved here: " + why);
}

}  // namespace

// It is hidden, so that no plugin is found in it and no pack copies it.
SetAside::SetAside(const fs::path& folder, const std::string& version) {
  const fs::path parent = folder.parent_path() / ".removed";
  std::error_code error;
  if (fs::is_symlink(parent, error)) refuse_to_set_aside(parent, "it is a link");
  fs::create_directory(parent, error);
  if (error) refuse_to_set_aside(parent, error.message());

  std::string name = folder.filename();
  if (!version.empty() && !name.ends_with(version)) name += "-" + version;
  path_ = parent / name;
  for (int number = 2; inode_at(path_); ++number)
    path_ = parent / fmt::format("{}_{}", name, number);
}

SetAside::~SetAside() {
  std::error_code ignored;
  if (staged_inode_ && inode_at(path_) == staged_inode_) fs::rename(path_, staged_, ignored);
  fs::remove(path_.parent_path(), ignored);  // Only when it is empty.
}

void SetAside::hold(const fs::path& staged) {
  std::error_code error;
  fs::rename(staged, path_, error);
  if (error) refuse_to_set_aside(path_.parent_path(), error.message());
  staged_ = staged;
  staged_inode_ = inode_at(path_);
}

}  // namespace kithost::cli
