#pragma once

#include "saves/saves.hpp"
#include "store/state.hpp"

/// Each takes a state between ticks, with its kits' payloads up to date. Equal states give equal
/// bytes.
namespace kithost {

SaveData write_save(const Game& game, const State& state, const Names& names,
                    std::string_view label = {});
void write_save(const Game& game, const State& state, const Names& names,
                const std::filesystem::path& file);

}  // namespace kithost
