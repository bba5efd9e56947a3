#pragma once

#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "documents/value.hpp"

/// The integers, texts and values of which a save's sections are made.
namespace kithost {

/// Bytes that are not what the format says. The message completes "this save is damaged: ".
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Builds bytes as a list of pieces, so that a large column is written from where it lies.
class ByteWriter {
 public:
  template <class T>
  void put(T number) {
    own_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  void put_count(std::size_t count) { put(static_cast<std::uint32_t>(count)); }
  void put_text(std::string_view text);
  void put_value(const Value& value);
  void put_copy(const void* bytes, std::size_t size);
  /// The bytes must stay as they are until the pieces have been used.
  void put_borrowed(const void* bytes, std::size_t size);

  /// Views that last until the next change.
  [[nodiscard]] std::vector<std::string_view> pieces() const;

 private:
  struct Loan {
    std::size_t position;  ///< In `own_`.
    std::string_view bytes;
  };

  std::string own_;
  std::vector<Loan> loans_;
};

/// Every method throws Damaged rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  T get() {
    T number{};
    take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
    return number;
  }
  /// A count of things that each take at least `smallest` bytes, so that it is safe to reserve.
  std::uint32_t get_count(std::size_t smallest = 1);
  std::string_view get_text();
  Value get_value(std::size_t depth = 0);
  std::string_view take(std::uint64_t count, std::size_t size = 1);

  [[nodiscard]] std::string_view rest() const { return rest_; }
  void expect_end() const;

 private:
  std::string_view rest_;
};

/// Handles as they lie in a file, which need not be aligned.
class Handles {
 public:
  Handles() = default;
  explicit Handles(ByteReader& reader) : bytes_(reader.take(reader.get_count(), 8)) {}

  [[nodiscard]] std::size_t size() const { return bytes_.size() / 8; }
  [[nodiscard]] std::uint64_t operator[](std::size_t index) const {
    std::uint64_t handle = 0;
    std::memcpy(&handle, bytes_.data() + index * 8, 8);
    return handle;
  }

 private:
  std::string_view bytes_;
};

}  // namespace kithost
