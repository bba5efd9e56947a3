#pragma once

#include "items.hpp"

namespace kits::inventory {

/// Takes the stacks whose items have gone out of every bag, and puts back those that have returned.
/// A bag may then hold more than its capacity.
void park_unknown_items(const kh::World& world);

}  // namespace kits::inventory
