#include "platform/recording_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "documents/limits.hpp"
#include "platform/atomic_file.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_pending_bytes = 64 * limits::mebibyte;

// Where the file system has no locks, it goes on without one.
void lock_recording(const Descriptor& file, const fs::path& path) {
  if (::flock(file.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  throw Error("unwritable-file", Location::of_path(path.string()),
              "a recording is still being written to this file",
              "stop that recording, or choose another name");
}

Descriptor open_recording(const fs::path& path) {
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  Descriptor file(path.empty() ? ::memfd_create("recording", MFD_CLOEXEC)
                               : ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  struct stat status{};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0) report_unwritable(path);
  if (!S_ISREG(status.st_mode)) return file;
  lock_recording(file, path);  // Before it is emptied, since it may be another recorder's.
  if (::ftruncate(file.number(), 0) != 0) report_unwritable(path);
  return file;
}

}  // namespace

RecordingFile::RecordingFile(fs::path path, std::string header, CrashContext* crash_context,
                             Diagnostics& notices)
    : path_(std::move(path)),
      crash_context_(crash_context),
      notices_(notices),
      file_(open_recording(path_)),
      pending_(std::move(header)) {
  if (!write_pending()) report_unwritable(path_);
  if (crash_context_ != nullptr) crash_context_->recording = file_.number();
}

RecordingFile::~RecordingFile() {
  if (crash_context_ != nullptr && crash_context_->recording == file_.number())
    crash_context_->recording = -1;
}

void RecordingFile::add(std::string_view lines) {
  constexpr std::size_t worth_a_write = 32768;
  if (is_cut_short_) return;
  pending_ += lines;
  if (pending_.size() >= worth_a_write) flush();
}

bool RecordingFile::write_pending() {
  while (!pending_.empty()) {
    const ssize_t written = ::write(file_.number(), pending_.data(), pending_.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) pending_.erase(0, static_cast<std::size_t>(written));
  }
  return true;
}

void RecordingFile::flush() {
  const bool is_written = write_pending();
  const std::string why = is_written ? "" : system_error_text();
  if (pending_.size() > most_pending_bytes) is_cut_short_ = true;
  // A crash handler must not put an ending on a file that lacks some commands.
  if (crash_context_ != nullptr)
    crash_context_->recording = is_written && !is_cut_short_ ? file_.number() : -1;
  if (is_written || path_.empty() || std::exchange(has_warned_, true)) return;
  notices_.warning("delayed-recording", Location::of_path(path_.string()),
                   "the recording cannot be written now, and waits in memory: " + why,
                   "make room on the disk before the run ends");
}

void RecordingFile::require_no_gap() const {
  if (!is_cut_short_) return;
  throw Error("unwritable-file", Location::of_path(path_.string()),
              "the recording was cut short, since it could not be written for too long",
              "its file plays as far as it goes");
}

void RecordingFile::finish() {
  if (path_.empty()) return;
  const bool is_written = write_pending();
  const std::string why = is_written ? "" : system_error_text();
  ::flock(file_.number(), LOCK_UN);  // Closing is not enough while a forked child has it open.
  require_no_gap();
  if (is_written) return;
  throw Error("unwritable-file", Location::of_path(path_.string()),
              "the end of the recording cannot be written: " + why,
              "its file plays as far as it goes");
}

void RecordingFile::copy_to(const fs::path& target, std::string_view last_lines) const {
  require_no_gap();
  std::error_code ignored;
  const Descriptor replaced(
      fs::is_regular_file(target, ignored) ? ::open(target.c_str(), O_RDONLY | O_CLOEXEC) : -1);
  if (replaced.is_open()) lock_recording(replaced, target);
  const std::string written = read_bytes(fmt::format("/proc/self/fd/{}", file_.number()));
  write_atomically(target, std::array<std::string_view, 3>{written, pending_, last_lines});
}

}  // namespace kithost
