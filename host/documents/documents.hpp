#pragma once

#include "documents/diagnostics.hpp"
#include "documents/value.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kithost {

enum class Syntax : std::uint8_t { yaml, json };

/// By extension, in any case: .yaml, .yml or .json.
std::optional<Syntax> syntax_of(const std::filesystem::path& path);

/// True for what editors, merge tools and file managers leave beside a document.
bool is_litter(const std::filesystem::path& path);

bool is_utf8(std::string_view text);

/// Reads UTF-8, or UTF-16 with a byte order mark, with any line ends. Null after a fault.
/// Locations name the file as `shown_path`.
std::shared_ptr<const SourceFile> decode_text(std::string_view bytes, std::string shown_path,
                                              Diagnostics& diagnostics);

/// Decodes as `decode_text` does. An empty document is a null value. Gives nothing after a fault.
std::optional<Value> parse_json(std::string_view bytes, std::string shown_path,
                                Diagnostics& diagnostics);

/// As `parse_json`, for either syntax. Calling it links the YAML library.
std::optional<Value> parse_document(std::string_view bytes, Syntax syntax, std::string shown_path,
                                    Diagnostics& diagnostics);

/// A file with an unknown extension is read as YAML.
std::optional<Value> read_document(const std::filesystem::path& path, std::string shown_path,
                                   Diagnostics& diagnostics);

/// Any text, decoded as a document is. Null after a fault.
std::shared_ptr<const SourceFile> read_text(const std::filesystem::path& path,
                                            Diagnostics& diagnostics);

/// JSON Lines: one value for each line that is neither blank nor faulty.
std::vector<Value> parse_json_lines(std::string_view bytes, std::string shown_path,
                                    Diagnostics& diagnostics);
std::vector<Value> read_json_lines(const std::filesystem::path& path, std::string shown_path,
                                   Diagnostics& diagnostics);

}  // namespace kithost
