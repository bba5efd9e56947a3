#include "embed/tools.hpp"

namespace kithost::embed {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other definition keeps it.
EnvironmentPtr make_folder_environment(LogSink /*log*/, bool /*allows_native_plugins*/) {
  throw Error("not-bundled", {}, "this library plays only bundles",
              "make one with `kithost bundle GAME DIR`, or link libkithost in place of "
              "libkithost-player");
}

}  // namespace kithost::embed
