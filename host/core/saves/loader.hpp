#pragma once

#include <kithost/host/saves.hpp>

#include "world/world.hpp"

namespace kithost {

/// Fills a new world from a save, sets its kits up, and lets them migrate, start and rebuild.
/// Throws Error or Stopped, and the world must then be thrown away.
void load_save(const SaveData& save, World& world, Diagnostics& warnings);

}  // namespace kithost
