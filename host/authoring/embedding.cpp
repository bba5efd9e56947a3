#include "authoring/folder_environment.hpp"
#include "embed/tools.hpp"

namespace kithost::embed {

EnvironmentPtr make_folder_environment(LogSink log, bool allows_native_plugins) {
  const Host host({own_library_folder() / "kithost/kits", LogLevel::debug, std::move(log),
                   allows_native_plugins});
  return std::make_shared<FolderEnvironment>(host);
}

}  // namespace kithost::embed
