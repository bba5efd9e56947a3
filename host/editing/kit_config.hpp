#pragma once

#include "editing/kit_edits.hpp"

namespace kithost {

/// What an assignment to `config` means under `schema`. Null is a removal. Gives nothing after a
/// fault.
std::optional<Value> value_meant(const Assignment& assignment, const Value& config,
                                 const Schema& schema, Diagnostics& diagnostics);

}  // namespace kithost
