#pragma once

#include <compare>

#include "documents/value.hpp"

namespace kithost::documents {

/// Exact, also between an integer and a real that cannot hold it.
std::partial_ordering compare_numbers(const Value& left, const Value& right);

/// A total order in which values are equivalent when JSON Schema calls them equal.
std::weak_ordering compare(const Value& left, const Value& right);

inline bool comes_before(const Value* left, const Value* right) {
  return std::is_lt(compare(*left, *right));
}

}  // namespace kithost::documents
