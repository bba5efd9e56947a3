#pragma once

#include <cstdint>

#include "documents/diagnostics.hpp"
#include "documents/value.hpp"

namespace kithost::documents {

/// Draft 7's own meta-schema lets unknown keywords pass. A schema that we compile may have none.
enum class UnknownKeywords : std::uint8_t { allowed, refused };

/// Checks the form of every keyword at any depth, without following `$ref` or compiling patterns.
bool check_schema_form(const Value& schema, UnknownKeywords unknown, Diagnostics& diagnostics);

/// True for a keyword that can make a value invalid.
bool is_constraint(std::string_view keyword);

}  // namespace kithost::documents
