#pragma once

#include "documents/schema_budget.hpp"
#include "documents/schema_node.hpp"

namespace kithost::documents {

/// Adds defaults, and reads a null as an empty map or list where only that will do. Throws Overrun.
void fill_defaults(const SchemaNode& root, Value& value, Budget& budget);

}  // namespace kithost::documents
