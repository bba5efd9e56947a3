#pragma once

#include <functional>

#include "site.hpp"

/// What becomes of the buildings that play has made when the map or the scene changes under them.
namespace kits::placement {

/// Whether the map has room for it there. A tile that play has changed is never held against it.
bool is_on_firm_ground(const Site& site);

/// The buildings that stand off the map, on ground that cannot be built on, or where another has
/// the better claim. Authored ones come first, and those that return from being parked last.
std::vector<kh::Entity> find_misplaced(const kh::World& world);

/// The nearest site on which the building may stand, and if possible one that `is_welcome`.
std::optional<Box> find_site_near(const Site& site, kh::Entity building,
                                  const std::function<bool(const Site&)>& is_welcome);

}  // namespace kits::placement
