#pragma once

#include <kithost/host/diagnostics.hpp>

#include <filesystem>
#include <string_view>
#include <vector>

namespace kithost {

/// A folder's entries by name, without litter. Empty when it is not a folder.
std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder,
                                               Diagnostics* diagnostics = nullptr);

/// Each of `stem`.yaml, .yml and .json that is in the folder.
std::vector<std::filesystem::path> documents_named(const std::filesystem::path& folder,
                                                   std::string_view stem);

/// As std::filesystem::is_directory, but never throws.
bool is_folder(const std::filesystem::path& path);

}  // namespace kithost
