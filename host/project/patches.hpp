#pragma once

#include "project/content.hpp"
#include "project/plugins.hpp"

namespace kithost {

/// Applies each loaded plugin's part of joined documents and then its patches, and last the
/// caller's, to the drafts and the project's configs and assets. It notes it all in `plugins`.
/// `config` is the caller's, which an `if` must see.
void apply_patches(Project& project, Plugins& plugins, Drafts& drafts, const PluginOptions& options,
                   const Value& config, const ImportHook& import, Diagnostics& diagnostics);

}  // namespace kithost
