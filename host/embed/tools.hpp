#pragma once

#include "platform/log.hpp"
#include "runtime/opening.hpp"

namespace kithost::embed {

/// The environment for a game's folder. Each library defines this: one with the tools, and one as
/// an Error.
EnvironmentPtr make_folder_environment(LogSink log, bool allows_native_plugins);

}  // namespace kithost::embed
