#pragma once

#include "documents/diagnostics.hpp"
#include "platform/crash_context.hpp"
#include "platform/files.hpp"

namespace kithost {

/// Where a recording's lines go. The file is always an exact start of the recording: what the disk
/// refuses waits in memory and is tried again, so a full disk stops no tick or command.
class RecordingFile {
 public:
  /// An empty path keeps it in memory. Throws Error for a file that is being
  /// recorded to, or one that does not take `header`. `notices` is told when writing falls behind.
  RecordingFile(std::filesystem::path path, std::string header, CrashContext* crash_context,
                Diagnostics& notices);
  RecordingFile(const RecordingFile&) = delete;
  RecordingFile& operator=(const RecordingFile&) = delete;
  ~RecordingFile();

  void add(std::string_view lines);
  void flush();
  /// Throws Error unless the file has all that was added.
  void finish();
  /// Writes all that was added, and then `last_lines`, to another file. Throws Error.
  void copy_to(const std::filesystem::path& target, std::string_view last_lines) const;

 private:
  /// False, with errno set, when some remains.
  bool write_pending();
  void require_no_gap() const;

  std::filesystem::path path_;
  CrashContext* crash_context_;
  Diagnostics& notices_;
  Descriptor file_;
  std::string pending_;
  bool has_warned_ = false;
  bool is_cut_short_ = false;  ///< Too much was waiting, so no more is taken.
};

}  // namespace kithost
