#pragma once

#include "ledger.hpp"

namespace kits::game_engine {

/// For each authored instance, the ledger's entry that it is, or none when it is new.
///
/// An id settles it, and so does a map object's number. The rest are matched as a diff matches
/// lines: by archetype and place, and then by archetype and order. Where that would be a guess,
/// there is no match.
std::vector<std::optional<std::size_t>> match_instances(const kh::World& world,
                                                        const Ledger& ledger,
                                                        const std::vector<Blueprint>& authored);

}  // namespace kits::game_engine
