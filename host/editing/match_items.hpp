#pragma once

#include <span>
#include <vector>

#include "documents/value.hpp"

namespace kithost {

/// Compares two versions of a list. For each of `items` it gives the index of the old item that it
/// equals or was changed from, or `old.size()` when it is new.
std::vector<std::size_t> match_items(std::span<const Value> old, std::span<const Value> items);

}  // namespace kithost
