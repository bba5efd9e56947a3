#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "documents/location.hpp"

namespace kithost::documents {

/// Converts between byte offsets and locations without rescanning a line, however long it is.
class TextIndex {
 public:
  /// `text` is the file's text, or whole lines of it starting at `first_line`.
  TextIndex(std::shared_ptr<const SourceFile> file, std::string_view text,
            std::uint32_t first_line = 1);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Location locate(std::size_t offset) const;
  /// A column past the end of its line gives the line's end. A line past the text gives nothing.
  [[nodiscard]] std::optional<std::size_t> offset_of(std::uint32_t line,
                                                     std::uint32_t column) const;

 private:
  struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;

    void pass(char byte);
    auto operator<=>(const Position&) const = default;
  };

  static constexpr std::size_t stride = 64;

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  std::vector<Position> checkpoints_;  ///< One for every `stride` bytes.
};

}  // namespace kithost::documents
