#pragma once

#include "project/project.hpp"

/// The content/ of a kit that is no plugin. It lies beneath the game's, so the game's wins.
namespace kithost {

/// The kits whose own content/ is to be read, in load order. Warns of their patches/.
std::vector<const Manifest*> find_kits_with_content(const Project& project,
                                                    Diagnostics& diagnostics);

/// Adds to a joined document the keys and the items of lists that only the kit's part has.
void join_beneath(Value& document, const Value& part);

}  // namespace kithost
