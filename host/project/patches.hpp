#pragma once

#include "project/content.hpp"
#include "project/plugins.hpp"

namespace kithost {

/// A plugin's patches/, each of the right shape, in the order of their files' names.
std::vector<Value> read_patches(const FileSystem& files, const Manifest& plugin,
                                Diagnostics& diagnostics);

/// Applies each loaded plugin's part of joined documents and then its patches, to the drafts and
/// the project's configs, and notes it all in `plugins`.
void apply_patches(Project& project, Plugins& plugins, Drafts& drafts, std::size_t most_of_the_last,
                   const ImportHook& import, Diagnostics& diagnostics);

/// The kit or plugin that a patch waits for and the game lacks. Empty when there is none.
std::string_view absent_partner(const Catalog& catalog, const Value& patch);

}  // namespace kithost
