#pragma once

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

/// Throws Error unless it is a regular file that can be read.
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
