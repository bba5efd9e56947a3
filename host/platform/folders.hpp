#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "documents/diagnostics.hpp"

namespace kithost {

/// A folder's entries by name, without litter. Empty when it is not a folder.
std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder,
                                               Diagnostics* diagnostics = nullptr);

/// As std::filesystem::is_directory, but never throws.
bool is_folder(const std::filesystem::path& path);

/// Where this user's settings and trust are kept. Empty when the user has no home.
std::filesystem::path user_folder();
/// As `user_folder`, for this user's saves.
std::filesystem::path user_data_folder();

/// Percent-encodes any text, such as a game's id, so that it cannot lead out of a folder.
std::string escape_file_name(std::string_view text);

/// The folder that holds the running program's bin/.
std::filesystem::path own_prefix();

/// So that it still means the same after the program changes its working folder. Empty stays empty.
std::filesystem::path make_absolute(const std::filesystem::path& path);

}  // namespace kithost
