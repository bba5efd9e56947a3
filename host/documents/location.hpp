#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace kithost {

/// A document's text, kept so that a diagnostic can show the line as it was read.
struct SourceFile {
  std::string path;  ///< As shown to the user.
  std::string text;  ///< UTF-8 with LF line ends. Empty when only the path is known.
};

/// Lines and columns count from 1, columns in characters. Zero means unknown.
struct Location {
  std::shared_ptr<const SourceFile> file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  /// A whole file or folder, for a fault that has no line.
  static Location of_path(std::string path);

  /// "path:line:column", with as many parts as are known.
  [[nodiscard]] std::string to_string() const;
};

}  // namespace kithost
