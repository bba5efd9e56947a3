#pragma once

#include <filesystem>

namespace kithost::cli {

/// Writes a new archive with the folder's contents at its top. Throws Error, which names `shown`.
void write_zip(const std::filesystem::path& folder, const std::filesystem::path& archive,
               const std::string& shown);

}  // namespace kithost::cli
