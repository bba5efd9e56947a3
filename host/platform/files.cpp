#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "documents/diagnostics.hpp"
#include "documents/sizes.hpp"
#include "platform/disk_file_system.hpp"

namespace kithost {
namespace {

[[noreturn]] void refuse_to_read(const std::filesystem::path& path, const std::string& why) {
  throw Error("unreadable-file", Location::of_path(path.string()),
              "this file cannot be read: " + why);
}

}  // namespace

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

// Without O_NONBLOCK, opening a pipe that has no writer would wait for ever.
InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status{};
  if (!file_.is_open() || ::fstat(file_.number(), &status) != 0)
    refuse_to_read(path_, system_error_text());
  if (!S_ISREG(status.st_mode)) refuse_to_read(path_, "it is not a regular file");
  size_ = static_cast<std::uint64_t>(status.st_size);
}

void InputFile::read(std::uint64_t offset, std::size_t count, std::string& bytes) const {
  std::size_t at = bytes.size();
  try {
    bytes.resize(at + to_size(std::min<std::uint64_t>(count, size_ - std::min(offset, size_))));
  } catch (const std::bad_alloc&) {
    refuse_to_read(path_, "there is not enough memory for it");
  }
  while (at < bytes.size()) {
    const ssize_t done =
        ::pread(file_.number(), &bytes[at], bytes.size() - at, static_cast<off_t>(offset));
    if (done < 0 && errno == EINTR) continue;
    if (done < 0) refuse_to_read(path_, system_error_text());
    if (done == 0) return bytes.resize(at);
    at += static_cast<std::size_t>(done);
    offset += static_cast<std::uint64_t>(done);
  }
}

std::string read_bytes(const std::filesystem::path& path) {
  std::string bytes;
  InputFile(path).read(0, SIZE_MAX, bytes);
  return bytes;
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
