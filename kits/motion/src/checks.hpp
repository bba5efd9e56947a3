#pragma once

#include "kit.hpp"

namespace kits::motion {

/// Warns of colliders that cannot be what their author meant. It keeps nothing.
struct Checks {
  static void finish(const kh::Game& game);
};

}  // namespace kits::motion
