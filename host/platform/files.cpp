#include "platform/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "documents/diagnostics.hpp"
#include "platform/disk_file_system.hpp"

namespace kithost {

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

std::string read_bytes(const std::filesystem::path& path) {
  try {
    return DiskFileSystem().read_all(path);
  } catch (const ReadFailure& failure) {
    throw Error("unreadable-file", Location::of_path(path.string()),
                std::string("this file cannot be read: ") + failure.what());
  }
}

std::string read_file_start(const std::filesystem::path& file, std::size_t size) {
  std::error_code ignored;
  std::string bytes;
  try {
    if (std::filesystem::is_regular_file(file, ignored))
      DiskFileSystem().read_more(file, bytes, size);
  } catch (const ReadFailure& failure) {
    throw Error("unwritable-file", Location::of_path(file.string()),
                std::string("this file cannot be read, so it is not replaced: ") + failure.what());
  }
  return bytes;
}

std::filesystem::path make_temporary_folder(std::string_view purpose) {
  std::string name =
      std::filesystem::temp_directory_path() / ("kithost-" + std::string(purpose) + "-XXXXXX");
  if (::mkdtemp(name.data()) == nullptr)
    throw std::filesystem::filesystem_error("", name, {errno, std::generic_category()});
  return name;
}

std::string system_error_text() { return std::generic_category().message(errno); }

}  // namespace kithost
