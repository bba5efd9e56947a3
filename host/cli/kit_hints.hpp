#pragma once

#include "invocation.hpp"

namespace kithost::cli {

/// Where a game lacks a verb, component, event or kind of content, the hint then names the kits on
/// the search path that have it.
Diagnostics with_kit_hints(std::span<const Diagnostic> faults, const Invocation& invocation);

}  // namespace kithost::cli
