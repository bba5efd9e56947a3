#pragma once

#include "store/hash.hpp"
#include "store/state.hpp"

namespace kithost {

/// Between ticks, with each kit's payload up to date.
StateHash hash_state(const Game& game, const State& state);

/// Whether the kit holds anything, and so has a section in the hash and in a save.
bool holds_state(const Game& game, const State& state, std::uint32_t kit);

}  // namespace kithost
