#pragma once

#include "manifest/manifest.hpp"
#include "platform/file_system.hpp"

namespace kithost {

/// Reports what is wrong with a patch whatever the game, and gives whether it can be applied.
bool check_patch(const Value& patch, Diagnostics& diagnostics);

/// What a plugin's patches/ holds, in the order of the files' names. Its shape is not checked.
std::vector<Value> read_patches(const FileSystem& files, const Manifest& plugin,
                                Diagnostics& diagnostics);

}  // namespace kithost
