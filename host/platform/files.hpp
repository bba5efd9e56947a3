#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace kithost {

/// An open file descriptor, closed with it.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

/// A regular file that is read in pieces. Every failure is an Error.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);

  /// As it was when it was opened.
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Appends `count` bytes to `bytes`, or fewer at the file's end.
  void read(std::uint64_t offset, std::size_t count, std::string& bytes) const;

 private:
  std::filesystem::path path_;
  Descriptor file_;
  std::uint64_t size_ = 0;
};

/// Throws Error unless it is a regular file that can be read, and that fits in memory.
std::string read_bytes(const std::filesystem::path& path);

/// Up to `size` bytes of a file that is about to be replaced. Empty unless it is a regular file,
/// since reading a pipe would drain it. Throws Error.
std::string read_file_start(const std::filesystem::path& file, std::size_t size);

/// False, with errno set, on failure. Safe in a signal handler.
bool write_all(int descriptor, std::string_view bytes);

/// A new one, which only this user can enter. Throws std::filesystem::filesystem_error.
std::filesystem::path make_temporary_folder(std::string_view purpose);

/// The text of errno.
std::string system_error_text();

}  // namespace kithost
