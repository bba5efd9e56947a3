#pragma once

#include "documents/diagnostics.hpp"
#include "documents/value.hpp"

namespace kithost {

/// Rewrites each `keys: {...}` in a manifest's schemas as the closed object that it stands for, so
/// that all later code, and every tool, sees plain JSON Schema.
void expand_shorthand(Value& manifest, Diagnostics& diagnostics);

}  // namespace kithost
