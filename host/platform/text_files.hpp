#pragma once

#include <filesystem>

#include "documents/documents.hpp"

namespace kithost {

/// Any text file, decoded as a document is. Null after a fault.
std::shared_ptr<const SourceFile> read_text(const std::filesystem::path& path,
                                            Diagnostics& diagnostics);

/// As `parse_json_lines`. The file may be a pipe.
std::vector<Value> read_json_lines(const std::filesystem::path& path, std::string shown_path,
                                   Diagnostics& diagnostics);

}  // namespace kithost
