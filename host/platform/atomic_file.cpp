#include "platform/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "documents/diagnostics.hpp"
#include "platform/files.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

constexpr mode_t everyone = 0666;  // Narrowed by the umask.

bool write_pieces(const Descriptor& file, std::span<const std::string_view> pieces) {
  return std::ranges::all_of(
      pieces, [&](std::string_view piece) { return write_all(file.number(), piece); });
}

// A file system that keeps no times is still worth writing to, so this cannot fail.
void set_modified(const Descriptor& file, std::chrono::sys_time<std::chrono::nanoseconds> time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  const auto nanoseconds = static_cast<std::int32_t>((time - seconds).count());
  const std::array<timespec, 2> times = {
      {{0, UTIME_OMIT}, {seconds.time_since_epoch().count(), nanoseconds}}};
  ::futimens(file.number(), times.data());
}

/// A new file beside the target. Where the system allows, it has no name until it is whole, so that
/// a kill leaves nothing behind.
class Draft {
 public:
  Draft(const fs::path& folder, mode_t mode)
      : name_(folder / fmt::format(".kithost-{}.tmp", ::gettid())),
        file_(::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)),
        is_named_(!file_.is_open()) {
    ::unlink(name_.c_str());
    if (is_named_)
      file_ = Descriptor(::open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { ::unlink(name_.c_str()); }

  [[nodiscard]] const Descriptor& file() const { return file_; }

  [[nodiscard]] bool replace(const fs::path& target) const {
    const std::string self = fmt::format("/proc/self/fd/{}", file_.number());
    return ::fsync(file_.number()) == 0 &&
           (is_named_ ||
            ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name_.c_str(), AT_SYMLINK_FOLLOW) == 0) &&
           ::rename(name_.c_str(), target.c_str()) == 0;
  }

 private:
  fs::path name_;
  Descriptor file_;
  bool is_named_;
};

}  // namespace

void report_unwritable(const fs::path& file, std::string hint) {
  const std::string why = system_error_text();
  throw Error("unwritable-file", Location::of_path(file.string()),
              "this file cannot be written: " + why, std::move(hint));
}

void write_atomically(const fs::path& file, std::span<const std::string_view> pieces,
                      std::optional<std::chrono::sys_time<std::chrono::nanoseconds>> modified) {
  if (!file.has_filename()) {
    throw Error("unwritable-file", Location::of_path(file.string()), "this path names no file",
                "end it with a file's name");
  }
  struct stat old{};
  const bool exists = ::stat(file.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // A device or a pipe is written to, never replaced.
    const Descriptor device(::open(file.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device.is_open() || !write_pieces(device, pieces)) report_unwritable(file);
    return;
  }

  std::error_code ignored;
  // A link stays a link, and what it leads to is replaced.
  fs::path target = fs::absolute(file, ignored);
  constexpr int most_links = 40;  // As Linux allows. It ends a loop of them.
  for (int links = 0; fs::is_symlink(target, ignored); ++links) {
    if (links == most_links) report_unwritable(file);
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  const fs::path folder = target.parent_path();
  fs::create_directories(folder, ignored);
  // Made with the old mode, since a confined process may not change a mode afterwards.
  const mode_t mode = exists ? old.st_mode & everyone : everyone;
  const Draft draft(folder, mode);
  if (draft.file().is_open() && exists) ::fchmod(draft.file().number(), mode);
  const bool is_written = draft.file().is_open() && write_pieces(draft.file(), pieces);
  if (is_written && modified) set_modified(draft.file(), *modified);
  if (!is_written || !draft.replace(target)) {
    report_unwritable(file, exists ? "the file that was there is unchanged" : "");
  }
  // The new name lasts through a power cut only once its folder is synced too.
  const Descriptor entry(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (entry.is_open()) ::fsync(entry.number());
}

}  // namespace kithost
