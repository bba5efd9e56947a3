#pragma once

#include "art.hpp"

namespace kits::presentation {

/// content/theme.yaml as views take it, with each state of a frame written out. Every scene loads
/// its fonts and images.
Node read_theme(const kh::Game& game, Cuts& cuts);

}  // namespace kits::presentation
