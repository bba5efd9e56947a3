#pragma once

#include "art.hpp"

namespace kits::presentation {

/// As the channel `options` has it, for this user. `declared` is content/settings.yaml.
Value describe_options(const kh::World& world, const Node& declared);

}  // namespace kits::presentation
