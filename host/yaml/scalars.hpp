#pragma once

#include "documents/value.hpp"

#include <optional>
#include <string_view>

namespace kithost::documents {

/// A plain scalar's value under the YAML 1.2 core schema. Gives nothing for a number that is not
/// finite.
std::optional<Value> resolve_plain_scalar(std::string_view text);

}  // namespace kithost::documents
