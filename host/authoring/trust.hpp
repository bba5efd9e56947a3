#pragma once

#include "authoring/trust.hpp"
#include "project/plugins.hpp"

namespace kithost {

/// Null after reporting that the code cannot be read, or is not trusted.
std::shared_ptr<const NativeCode> trusted_code(const Manifest& plugin, Diagnostics& diagnostics);

}  // namespace kithost
