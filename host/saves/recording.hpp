#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "platform/files.hpp"

namespace kithost {

/// The bytes of a replay, which are read a piece at a time from a file or from memory.
class Recording {
 public:
  /// Throws Error.
  static Recording open(const std::filesystem::path& file) {
    Recording recording;
    recording.file_.emplace(file);
    recording.name_ = file.string();
    return recording;
  }
  /// The bytes must outlive it.
  static Recording borrow(std::string_view bytes, std::string name = "<memory>") {
    Recording recording;
    recording.bytes_ = bytes;
    recording.name_ = std::move(name);
    return recording;
  }

  /// For diagnostics.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t size() const { return file_ ? file_->size() : bytes_.size(); }
  /// As `InputFile::read`. The offset is at most the size.
  void read(std::uint64_t offset, std::size_t count, std::string& into) const {
    if (file_) return file_->read(offset, count, into);
    into += bytes_.substr(static_cast<std::size_t>(offset), count);
  }

 private:
  Recording() = default;

  std::optional<InputFile> file_;
  std::string_view bytes_;
  std::string name_;
};

}  // namespace kithost
