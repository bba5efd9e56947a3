#pragma once

#include <functional>

#include "runtime/world.hpp"
#include "saves/saves.hpp"

namespace kithost {

struct LoadReport {
  bool is_changed = false;              ///< Whether the load had to park, move or migrate anything.
  std::vector<std::string> for_player;  ///< What it did, in plain sentences.
};

/// Fills a new world from a save, sets its kits up, and lets them migrate, start and rebuild.
/// `make_world` gives that world, for the variant of `authored` that the save calls for.
/// Throws Error or Stopped, and the world must then be thrown away.
LoadReport load_save(const SaveData& save, const GamePtr& authored,
                     const std::function<World&(GamePtr)>& make_world, Diagnostics& warnings);

}  // namespace kithost
