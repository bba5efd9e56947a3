#pragma once

#include "documents/diagnostics.hpp"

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

/// Reports it when `documents_named` gave several files for one thing, such as "the game".
bool is_described_once(const std::vector<std::filesystem::path>& files, const std::string& thing,
                       Diagnostics& diagnostics);

/// As std::filesystem::is_directory, but never throws.
bool is_folder(const std::filesystem::path& path);

/// Why `path` is not a folder with the file `wanted` in it.
std::string why_lacks(const std::filesystem::path& path, std::string_view wanted);

/// The folder that a user means by `path`, which may name that folder's own STEM.yaml instead.
std::filesystem::path folder_meant(const std::filesystem::path& path, std::string_view stem);

/// Where this user's settings and trust are kept. Empty when the user has no home.
std::filesystem::path user_folder();
/// As `user_folder`, for this user's saves.
std::filesystem::path user_data_folder();

/// Percent-encodes any text, such as a game's id, so that it cannot lead out of a folder.
std::string escape_file_name(std::string_view text);

}  // namespace kithost
