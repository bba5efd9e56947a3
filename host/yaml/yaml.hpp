#pragma once

#include "documents/documents.hpp"

namespace kithost {

/// As `parse_json`, for either syntax.
std::optional<Value> parse_document(std::string_view bytes, Syntax syntax, std::string shown_path,
                                    Diagnostics& diagnostics);

/// A file with an unknown extension is read as YAML.
std::optional<Value> read_document(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace kithost
