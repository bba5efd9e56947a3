#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "documents/diagnostics.hpp"
#include "documents/value.hpp"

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

/// JSON Lines: one value for each line that is neither blank nor faulty.
std::vector<Value> parse_json_lines(std::string_view bytes, std::string shown_path,
                                    Diagnostics& diagnostics);

}  // namespace kithost
