#include "platform/disk_file_system.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "platform/files.hpp"
#include "platform/folders.hpp"
#include "platform/text_files.hpp"

namespace kithost {

namespace fs = std::filesystem;

bool DiskFileSystem::exists(const Path& path) const {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool DiskFileSystem::is_folder(const Path& path) const { return kithost::is_folder(path); }

std::vector<fs::path> DiskFileSystem::list(const Path& folder, Diagnostics* diagnostics) const {
  return list_folder(folder, diagnostics);
}

std::uint64_t DiskFileSystem::size_of(const Path& path) const {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

bool DiskFileSystem::read_more(const Path& path, std::string& bytes, std::size_t budget) const {
  // Without O_NONBLOCK, opening a pipe that has no writer would wait for ever.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0)
    throw ReadFailure(system_error_text());
  if (!S_ISREG(status.st_mode)) throw ReadFailure("it is not a regular file");
  const std::size_t size = std::max(static_cast<std::size_t>(status.st_size), bytes.size());
  const std::size_t end = bytes.size() + std::min(budget, size - bytes.size());
  bytes.reserve(bytes.empty() ? end : size);
  for (std::size_t at = bytes.size(); at < end;) {
    bytes.resize(end);
    const ssize_t count = ::pread(file.number(), &bytes[at], end - at, static_cast<off_t>(at));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw ReadFailure(system_error_text());
    at += static_cast<std::size_t>(count);
    bytes.resize(at);
    if (count == 0) return true;
  }
  return end == size;
}

std::shared_ptr<const SourceFile> DiskFileSystem::read_text(const Path& path,
                                                            Diagnostics& diagnostics) const {
  return kithost::read_text(path, diagnostics);
}

std::string DiskFileSystem::why_lacks(const Path& path, std::string_view wanted) const {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return "there is no such folder";
  if (!error && !fs::is_directory(status)) return "this is a file, not a folder";
  if (!error) static_cast<void>(fs::directory_iterator(path, error));
  if (error) return "this folder cannot be listed: " + error.message();
  return FileSystem::why_lacks(path, wanted);
}

fs::path DiskFileSystem::find_escaping_link(const Path& folder, const Path& home) const {
  std::vector<Path> waiting = {folder};
  std::set<Path> followed;
  while (!waiting.empty()) {
    Path path = std::move(waiting.back());
    waiting.pop_back();
    std::error_code error;
    if (fs::is_symlink(path, error)) {
      const Path real = fs::canonical(path, error);
      if (error || !followed.insert(real).second) continue;
      const Path real_home = fs::canonical(home, error);
      if (std::ranges::mismatch(real_home, real).in1 != real_home.end()) return path;
    }
    std::ranges::move(list_folder(path), std::back_inserter(waiting));
  }
  return {};
}

}  // namespace kithost
