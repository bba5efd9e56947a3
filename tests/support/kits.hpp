#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <stdexcept>

#include "support/sandbox.hpp"

namespace kithost::test::loading {

using ::testing::HasSubstr;
using Lines = std::vector<std::string>;

/// Each diagnostic as "code file:line", with the file's name alone, or "code file" with no line.
inline Lines located(const Diagnostics& diagnostics) {
  Lines lines;
  for (const Diagnostic& each : diagnostics.all()) {
    const Location& at = each.location;
    std::string line = each.severity == Severity::warning ? "warning " + each.code : each.code;
    if (at.file) line += " " + std::filesystem::path(at.file->path).filename().string();
    if (at.line != 0) line += fmt::format(":{}", at.line);
    lines.push_back(std::move(line));
  }
  return lines;
}

/// Every message and hint. Unlike `render`, it leaves out source lines, which could match instead.
inline std::string wording(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& each : diagnostics.all()) text += each.message + "\n" + each.hint + "\n";
  return text;
}

/// Writes a kit that is only data. `rest` begins on line 3 of its manifest.
inline void add_kit(const Sandbox& box, const std::string& id, std::string_view rest = {},
                    std::string_view version = "1.0.0", const std::string& folder = "kits") {
  box.write(fmt::format("{}/{}/kit.yaml", folder, id),
            fmt::format("id: {}\nversion: {}\n{}\n", id, version, rest));
}

inline void replace_in(const Sandbox& box, const std::string& file, std::string_view from,
                       std::string_view to) {
  std::string text = box.read(file);
  const std::size_t at = text.find(from);
  if (at == std::string::npos) throw std::logic_error(fmt::format("{} lacks {}", file, from));
  box.write(file, text.replace(at, from.size(), to));
}

/// What tests/runtime/CMakeLists.txt builds.
inline std::filesystem::path variant(const std::string& name) {
  return fixture_kits().parent_path() / "test-kit-variants" / name;
}

}  // namespace kithost::test::loading
