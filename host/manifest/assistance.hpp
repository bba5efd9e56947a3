#pragma once

#include "manifest/manifest.hpp"

namespace kithost {

/// Reports what the schema cannot find in a manifest's `prompts` and `resources`.
void check_assistance(const Manifest& manifest, Diagnostics& diagnostics);

}  // namespace kithost
