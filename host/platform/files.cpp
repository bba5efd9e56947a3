#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include "documents/diagnostics.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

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
  const auto unreadable = [&](const std::string& why) {
    return Error("unreadable-file", Location::of_path(path.string()),
                 "this file cannot be read: " + why);
  };
  // Without O_NONBLOCK, opening a pipe that has no writer would wait for ever.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0)
    throw unreadable(system_error_text());
  if (!S_ISREG(status.st_mode)) throw unreadable("it is not a regular file");

  std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t count = ::read(file.number(), bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw unreadable(system_error_text());
    if (count > 0) filled += static_cast<std::size_t>(count);
  }
  bytes.resize(filled);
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
