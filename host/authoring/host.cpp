#include "authoring/host.hpp"

#include <cstdlib>

#include "authoring/confinement.hpp"
#include "authoring/folder_environment.hpp"
#include "authoring/trust.hpp"
#include "project/bundle_file_system.hpp"
#include "runtime/game.hpp"

namespace kithost {

namespace fs = std::filesystem;

FileSystemPtr disk_files() {
  return std::make_shared<BundleFileSystem>(std::make_shared<YamlFileSystem>());
}

Host::Host(HostOptions options) : shared_(std::make_shared<Shared>()) {
  if (!options.on_log) options.on_log = make_stderr_log();
  if (!options.confinement) options.confinement = std::make_shared<Confinement>();
  shared_->options = std::move(options);
}

const HostOptions& Host::options() const { return shared_->options; }

std::vector<fs::path> Host::kit_paths(std::vector<fs::path> extra) const {
  const char* variable = std::getenv("KITHOST_KIT_PATH");
  for (std::string_view rest = variable != nullptr ? variable : ""; !rest.empty();) {
    const std::size_t end = std::min(rest.find(':'), rest.size());
    if (end > 0) extra.emplace_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  if (!shared_->options.bundled_kits.empty()) extra.push_back(shared_->options.bundled_kits);
  return extra;
}

fs::path Host::bundled_plugins() const {
  const fs::path& kits = shared_->options.bundled_kits;
  return kits.empty() ? kits : kits.parent_path() / "plugins";
}

PluginOptions Host::plugin_options() const {
  return {.bundled = bundled_plugins(),
          .allows_native = shared_->options.allows_native_plugins,
          .read_trusted_code = trusted_code};
}

GamePtr Host::open(const fs::path& folder, const GameOptions& options, Diagnostics& diagnostics,
                   CrashContext* crash_context) const {
  return open_game(std::make_shared<FolderEnvironment>(*this), folder, options, diagnostics,
                   crash_context);
}

Project Host::survey(const fs::path& folder, const GameOptions& options, Diagnostics& diagnostics,
                     CrashContext* crash_context) const {
  const OpeningAttempt attempt =
      try_opening(std::make_shared<FolderEnvironment>(*this), folder, options, crash_context);
  diagnostics.append(attempt.faults);
  return attempt.game->project;
}

void Host::log(const LogRecord& record) const {
  if (record.level >= shared_->options.log_level) shared_->options.on_log(record);
}

}  // namespace kithost
