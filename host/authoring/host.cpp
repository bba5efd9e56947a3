#include <kithost/abi/queries.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include "authoring/host.hpp"
#include "manifest/manifest_cache.hpp"

#include <array>
#include <cstdlib>

#include "runtime/game.hpp"
#include "authoring/importer.hpp"
#include "runtime/library_cache.hpp"
#include "runtime/variants.hpp"
#include "runtime/plugin_faults.hpp"

namespace kithost {

namespace fs = std::filesystem;

struct Host::Shared {
  HostOptions options;
  // Not in spdlog's global registry, so that an application's own loggers are left alone.
  spdlog::logger logger{"kithost", std::make_shared<spdlog::sinks::stderr_color_sink_mt>()};
  LibraryCache libraries;
  ManifestCache manifests;
};

namespace {

Attempt open_game(const Host& host, Host::Shared& shared, const fs::path& folder,
                  const GameOptions& options, CrashContext* crash_context) {
  // The game keeps a hook for longer than the crash_context lives, so that one has none.
  const auto import_hook = [&](CrashContext* watcher) -> ImportHook {
    return std::bind_front(
        run_importers, ImportTools{host, &shared.libraries, options.libraries_in_place, watcher});
  };
  const auto open = [&](const PluginOptions& plugins) {
    Attempt attempt{std::make_shared<Game>(host, options), {}};
    attempt.game->project =
        read_project(folder, host.kit_paths(options.kit_paths), options.config, attempt.faults,
                     &plugins, &shared.manifests, import_hook(crash_context));
    attempt.game->import = import_hook(nullptr);
    prepare_game(*attempt.game, shared.libraries, attempt.faults, crash_context);
    if (!attempt.faults.has_errors()) check_layers(attempt.game, attempt.faults);
    return attempt;
  };
  return open_around_faulty_plugins(
      open, {host.bundled_plugins(), options.plugins, shared.options.allows_native_plugins,
             options.withheld_plugin});
}

}  // namespace

std::string_view host_version() { return KITHOST_VERSION; }

Host::Host(HostOptions options) : shared_(std::make_shared<Shared>()) {
  shared_->options = std::move(options);
  shared_->logger.set_pattern("%^%l%$ %v");
  shared_->logger.set_level(spdlog::level::debug);
#if defined(__x86_64__)
  const char* wish = std::getenv("KITHOST_AVX2");
  if (__builtin_cpu_supports("avx2") && (wish == nullptr || std::string_view(wish) != "0"))
    processor_ = KH_PROCESSOR_AVX2;
#endif
}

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

GamePtr Host::open(const fs::path& folder, const GameOptions& options, Diagnostics& diagnostics,
                   CrashContext* crash_context) const {
  const std::size_t errors = diagnostics.error_count();
  const Attempt attempt = open_game(*this, *shared_, folder, options, crash_context);
  report_skipped(*attempt.game->project.plugins, options.plugin_faults, diagnostics);
  diagnostics.append(attempt.faults);
  return diagnostics.error_count() == errors && !attempt.faults.has_errors() ? attempt.game
                                                                             : nullptr;
}

Project Host::survey(const fs::path& folder, const GameOptions& options, Diagnostics& diagnostics,
                     CrashContext* crash_context) const {
  const Attempt attempt = open_game(*this, *shared_, folder, options, crash_context);
  diagnostics.append(attempt.faults);
  return attempt.game->project;
}

void Host::log(const LogRecord& record) const {
  if (record.level < shared_->options.log_level) return;
  if (shared_->options.on_log) return shared_->options.on_log(record);
  constexpr std::array levels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                 spdlog::level::err};
  const auto level = levels.at(static_cast<std::size_t>(record.level));
  if (record.tick) {
    shared_->logger.log(level, "[{} tick {}] {}", record.kit, *record.tick, record.message);
  } else {
    shared_->logger.log(level, "[{}] {}", record.kit, record.message);
  }
}

}  // namespace kithost
