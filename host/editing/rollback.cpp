#include "editing/rollback.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <utility>

#include "documents/diagnostics.hpp"
#include "platform/atomic_file.hpp"
#include "platform/folders.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

/// Renaming over a read-only file would work, but its owner has said no.
void require_writable(const fs::path& path) {
  std::error_code ignored;
  constexpr fs::perms any =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((fs::status(path, ignored).permissions() & any) == fs::perms::none) {
    throw Error("unwritable-file", Location::of_path(path.string()), "this file is read-only",
                "make it writable, as with `chmod u+w`");
  }
  if (::access(path.c_str(), W_OK) != 0) report_unwritable(path);
}

/// Where the file system allows, there is no moment at which `path` is missing.
bool exchange_places(const fs::path& path, const fs::path& spare) {
  if (!is_present(spare)) return !is_present(path) || std::rename(path.c_str(), spare.c_str()) == 0;
  if (!is_present(path)) return std::rename(spare.c_str(), path.c_str()) == 0;
  if (::renameat2(AT_FDCWD, path.c_str(), AT_FDCWD, spare.c_str(), RENAME_EXCHANGE) == 0)
    return true;
  const std::string aside = spare.string() + ".tmp";
  if (errno != EINVAL || std::rename(path.c_str(), aside.c_str()) != 0) return false;
  const bool has_moved = std::rename(spare.c_str(), path.c_str()) == 0;
  std::rename(aside.c_str(), (has_moved ? spare : path).c_str());
  return has_moved;
}

void replace_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  write_atomically(path, {&bytes, 1});
  if (fs::exists(old)) fs::permissions(path, old.permissions(), ignored);
}

bool restore_file(const fs::path& path, std::string_view bytes) {
  try {
    replace_file(path, bytes);
    return true;
  } catch (const std::exception&) {
    return false;  // The failure that led here is already on its way to the user.
  }
}

}  // namespace

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type() != fs::file_type::not_found;
}

Rollback::~Rollback() {
  std::error_code ignored;
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    if (!step->set_aside.empty()) {
      exchange_places(step->path, step->set_aside);
    } else if (step->before) {
      restore_file(step->path, *step->before);
    } else {
      fs::remove(step->path, ignored);
    }
  }
}

void Rollback::write(const fs::path& path, const std::optional<std::string>& before,
                     std::string_view bytes) {
  if (before) require_writable(path);
  make_folder(path.parent_path());
  replace_file(path, bytes);
  steps_.push_back({path, before, {}});
}

void Rollback::remove(const fs::path& path) {
  const fs::path aside =
      path.parent_path() / fmt::format(".kithost-{}-{}.tmp", ::getpid(), steps_.size());
  if (std::rename(path.c_str(), aside.c_str()) != 0) report_unwritable(path);
  steps_.push_back({path, {}, aside});
}

void Rollback::exchange(const fs::path& path, const fs::path& spare) {
  if (is_present(spare)) make_folder(path.parent_path());
  if (!exchange_places(path, spare)) report_unwritable(path);
  steps_.push_back({path, {}, spare, true});
}

void Rollback::keep() {
  std::error_code ignored;
  for (const Step& step : std::exchange(steps_, {})) {
    if (!step.set_aside.empty() && !step.is_spare) fs::remove(step.set_aside, ignored);
  }
}

void Rollback::make_folder(const fs::path& folder) {
  if (folder.empty() || is_folder(folder)) return;
  make_folder(folder.parent_path());
  std::error_code ignored;  // The write that follows reports it.
  if (fs::create_directory(folder, ignored)) steps_.push_back({folder, {}, {}});
}

}  // namespace kithost
