#pragma once

#include <kithost/host/saves.hpp>

#include <functional>

#include "world/world.hpp"

namespace kithost {

struct LoadReport {
  bool is_changed = false;              ///< The load had to park or migrate something.
  std::vector<std::string> for_player;  ///< Plain sentences, with no ids.
};

/// Fills a new world from a save, sets its kits up, and lets them migrate, start and rebuild.
/// `make_world` gives that world, for the variant of `authored` that the save calls for.
/// Throws Error or Stopped, and the world must then be thrown away.
LoadReport load_save(const SaveData& save, const GamePtr& authored,
                     const std::function<World&(GamePtr)>& make_world, Diagnostics& warnings);

}  // namespace kithost
