#pragma once

#include "manifest/catalog.hpp"
#include "platform/file_system.hpp"

/// Checks of how a plugin's folder is laid out.
namespace kithost {

/// An error for a link by which its content or patches would be read from outside its folder.
void check_links(const FileSystem& files, const Manifest& plugin, Diagnostics& diagnostics);

void report_escaping_link(const std::filesystem::path& link, Diagnostics& diagnostics);

/// Warns of what lies beside the manifest and looks meant for content/ or patches/, unless a file
/// that is `used` lies there.
void warn_of_strays(const FileSystem& files, const Manifest& plugin, const Catalog& catalog,
                    std::span<const std::filesystem::path> used, Diagnostics& diagnostics);

}  // namespace kithost
