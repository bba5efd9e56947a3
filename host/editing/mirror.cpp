#include "editing/mirror.hpp"

#include <fcntl.h>

#include <cctype>
#include <cerrno>
#include <set>

#include "editing/game_edit.hpp"
#include "platform/files.hpp"
#include "platform/folders.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno(const fs::path& path) {
  throw fs::filesystem_error("", path, {errno, std::generic_category()});
}

std::string with_folder_renamed(std::string text, const fs::path& from, const fs::path& to) {
  const std::string own = from.string();
  for (std::size_t at = text.find(own); at != std::string::npos; at = text.find(own, at)) {
    const auto next = static_cast<unsigned char>(text[at + own.size()]);
    if (std::isalnum(next) != 0 || next == '-' || next == '_' || next == '.') {
      at += own.size();  // Another folder's name begins in the same way.
      continue;
    }
    const bool goes_on = next == '/';
    const std::string other = (goes_on ? to / "" : to).string();
    text.replace(at, own.size() + (goes_on ? 1 : 0), other);
    at += other.size();
  }
  return text;
}

}  // namespace

Mirror::Mirror(fs::path original, const FileChanges& changes, const StandIns& stand_ins)
    : original_(std::move(original)) {
  try {
    folder_ = make_temporary_folder("edit");
    fill(changes, stand_ins);
  } catch (const fs::filesystem_error& error) {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
    throw Error("unwritable-file", Location::of_path(error.path1().string()),
                "the edit cannot be tried out in a temporary folder: " + error.code().message(),
                "see that TMPDIR, or else /tmp, is a folder that you may write to");
  }
}

Mirror::~Mirror() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);  // It removes links, and never what they lead to.
}

void Mirror::fill(const FileChanges& changes, const StandIns& stand_ins) const {
  // The folders on the way to a change are real, so nothing is ever written through a link.
  std::set<fs::path> folders = {fs::path()};
  std::set<fs::path> changed;
  for (const auto& [path, bytes] : changes) changed.insert(path);
  for (const auto& [path, stand_in] : stand_ins) changed.insert(path);
  for (const fs::path& path : changed) {
    for (fs::path above = path.parent_path(); !above.empty(); above = above.parent_path()) {
      folders.insert(above);
    }
  }
  for (const fs::path& folder : folders) {
    fs::create_directories(folder_ / folder);
    if (!is_folder(original_ / folder)) continue;
    for (const fs::path& entry : fs::directory_iterator(original_ / folder)) {
      const fs::path path = folder / entry.filename();
      if (folders.contains(path) || changed.contains(path)) continue;
      fs::create_symlink(fs::absolute(entry), folder_ / path);
    }
  }
  for (const auto& [path, stand_in] : stand_ins) {
    if (fs::exists(stand_in)) fs::create_symlink(fs::absolute(stand_in), folder_ / path);
  }
  for (const auto& [path, bytes] : changes) {
    if (!bytes) continue;
    const fs::path target = folder_ / path;
    const Descriptor file(::open(target.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!file.is_open() || !write_all(file.number(), *bytes)) throw_errno(target);
  }
}

Diagnostics Mirror::as_original(const Diagnostics& diagnostics) const {
  return with_folder_renamed(diagnostics, folder_, original_);
}

Diagnostics with_folder_renamed(const Diagnostics& diagnostics, const fs::path& from,
                                const fs::path& to) {
  Diagnostics result;
  std::map<const SourceFile*, std::shared_ptr<const SourceFile>> files;
  for (Diagnostic diagnostic : diagnostics.all()) {
    diagnostic.message = with_folder_renamed(std::move(diagnostic.message), from, to);
    diagnostic.hint = with_folder_renamed(std::move(diagnostic.hint), from, to);
    if (const SourceFile* file = diagnostic.location.file.get()) {
      std::shared_ptr<const SourceFile>& renamed = files[file];
      if (!renamed) {
        renamed = std::make_shared<const SourceFile>(
            SourceFile{with_folder_renamed(file->path, from, to), file->text});
      }
      diagnostic.location.file = renamed;
    }
    result.add(std::move(diagnostic));
  }
  return result;
}

}  // namespace kithost
