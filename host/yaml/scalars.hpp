#pragma once

#include <optional>
#include <string_view>

#include "documents/value.hpp"

namespace kithost::documents {

/// A plain scalar's value under the YAML 1.2 core schema. Gives nothing for a number that is not
/// finite.
std::optional<Value> resolve_plain_scalar(std::string_view text);

}  // namespace kithost::documents
