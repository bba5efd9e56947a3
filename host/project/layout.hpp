#pragma once

#include "manifest/catalog.hpp"

/// Checks of how a plugin's folder is laid out.
namespace kithost {

/// An error for a link by which its content or patches would be read from outside its folder.
void check_links(const Manifest& plugin, Diagnostics& diagnostics);

/// Warns of what lies beside the manifest and looks meant for content/ or patches/.
void warn_of_strays(const Manifest& plugin, const Catalog& catalog, Diagnostics& diagnostics);

}  // namespace kithost
