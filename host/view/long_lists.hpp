#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "documents/value.hpp"

namespace kithost {

/// A list of numbers in the state that is too long to be held as values. The state has an empty
/// list in its place.
struct LongList {
  Value path;  ///< From the top of the state.
  std::vector<std::int32_t> numbers;
};

using LongLists = std::vector<std::shared_ptr<const LongList>>;

/// The state as JSON, with the lists in their places.
std::string to_json_with(const Value& state, const LongLists& lists);

/// A change for each list, with a comma before each.
std::string changes_for(const LongLists& lists);

/// The `chunk` messages that carry the lists.
std::vector<std::shared_ptr<const std::string>> chunk_messages(const LongLists& lists);

}  // namespace kithost
