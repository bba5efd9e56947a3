#pragma once

#include <string_view>

#include "documents/regex.hpp"

namespace kithost::documents {

/// Throws a Refusal for a pattern that is malformed or too large.
Regex::Program compile_regex(std::string_view pattern);

}  // namespace kithost::documents
