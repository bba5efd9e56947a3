#pragma once

#include "ledger.hpp"

/// The engine's part of a migration's `rename` and `remove`. The host has seen to scenes' ids and
/// to every field that has `refersTo`.
namespace kits::game_engine {

void apply_renames(const kh::World& world, const Content& content, const Renames& renames);

/// Deletes instances, variables and quests. Each of `removals` is {kind, id}.
void apply_removals(const kh::World& world, const Node& removals);

}  // namespace kits::game_engine
