#pragma once

#include <kithost/abi/values.h>

#include "documents/value.hpp"
#include "store/names.hpp"

/// Between the host's `Value` and the ABI's `kh_value`.
namespace kithost {

/// A view of `value`, which must outlive it.
kh_value lend(const Value& value);
/// A view of a member's key, whose node locates the key.
kh_value lend_key(const Member& member);

/// Null for a key's node.
const Value* value_of(const kh_node* node);
Location location_of(const kh_node* node);

/// Throws Misuse unless a kit's value is well formed.
void check_value(const kh_value& value);

/// A copy in the one form that state keeps: no locations, members in key order, whole numbers as
/// integers, and one NaN. So neither a document's spelling nor a save changes what a kit sees.
Value canonical(const Value& value);
Value canonical(const kh_value& value, const Names& names);

/// A checked copy that keeps the places of the value and of all in it.
Value located_copy(const kh_value& value, const Names& names);

std::size_t depth_of(const Value& value);
/// About how much memory it takes.
std::size_t bytes_of(const Value& value);

}  // namespace kithost
