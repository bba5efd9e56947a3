#pragma once

#include <span>

#include "manifest/discovery.hpp"
#include "project/plugins.hpp"
#include "project/project.hpp"

namespace kithost {

/// The plugins that `listing` names, the player's mods, and those that they require, in the chosen
/// order with dependencies first. Each that cannot load has its faults. `kits` are the game's own.
std::vector<Plugin> gather_plugins(const Project& project, const Value& listing,
                                   std::span<const ManifestPtr> kits, const KitIndex& kit_index,
                                   const PluginOptions& options);

}  // namespace kithost
