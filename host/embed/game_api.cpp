// The functions of embed.h that open and close games.

#include "embed/callbacks.hpp"
#include "embed/handles.hpp"
#include "embed/tools.hpp"
#include "platform/disk_file_system.hpp"
#include "platform/folders.hpp"
#include "project/bundle_index.hpp"
#include "runtime/game.hpp"

namespace kithost::embed {
namespace {

class BundleEnvironment final : public Environment {
 public:
  BundleEnvironment(const kithost_game_options& options, LogSink log)
      : options_(options),
        files_(options.files != nullptr ? make_callback_files(struct_in(options.files, "files"))
                                        : std::make_shared<DiskFileSystem>()),
        log_(std::move(log)) {}

  [[nodiscard]] FileSystemPtr files() const override { return files_; }
  void log(const LogRecord& record) const override { log_(record); }
  [[nodiscard]] PluginOptions plugin_options() const override {
    return {.allows_native = (options_.flags & KITHOST_NO_NATIVE_PLUGINS) == 0};
  }

  std::shared_ptr<const Library> load_kit(const Game& game, const Manifest& kit,
                                          Diagnostics& diagnostics) const override {
    const kh_kit* code =
        options_.load_kit != nullptr ? options_.load_kit(options_.user, to_str(kit.id)) : nullptr;
    if (code == nullptr)
      return libraries_.load(*files_, kit, nullptr, game.options.libraries_in_place, diagnostics);
    try {
      return adopt_kit_code(kit, *code);
    } catch (const Error& error) {
      diagnostics.append(error.diagnostics());
      return nullptr;
    }
  }

 private:
  kithost_game_options options_;
  FileSystemPtr files_;
  LogSink log_;
  mutable LibraryCache libraries_;
};

EnvironmentPtr make_bundle_environment(const std::filesystem::path& folder,
                                       const kithost_game_options& options, LogSink log) {
  auto environment = std::make_shared<BundleEnvironment>(options, std::move(log));
  if (environment->files()->exists(folder / bundle_index_name)) return environment;
  throw Error("not-bundled", Location::of_path(folder.string()), "there is no bundle here",
              "make one with `kithost bundle GAME DIR`; a pack has its bundle in game/, and "
              "kithost_open_folder opens a game's own folder");
}

GameOptions read_game_options(const kithost_game_options& given) {
  constexpr std::uint64_t known_flags =
      KITHOST_STRICT_PLUGINS | KITHOST_NO_NATIVE_PLUGINS | KITHOST_LIBRARIES_IN_PLACE;
  if ((given.flags & ~known_flags) != 0) reject("`flags` has a flag that this library lacks");
  GameOptions options;
  options.libraries_in_place = (given.flags & KITHOST_LIBRARIES_IN_PLACE) != 0;
  if (options.libraries_in_place && given.files != nullptr)
    reject("a library that comes through `files` cannot be loaded in place");
  if ((given.flags & KITHOST_STRICT_PLUGINS) != 0) options.plugin_faults = Severity::error;

  options.config = json_in(given.config, "config");
  if (!options.config.is_null() && !options.config.is_map()) reject("`config` is no JSON object");
  if (const Value plugins = json_in(given.plugins, "plugins"); !plugins.is_null()) {
    if (!plugins.is_list() || !std::ranges::all_of(plugins.items(), &Value::is_text))
      reject("`plugins` is no JSON list of ids");
    options.plugins.emplace();
    for (const Value& id : plugins.items()) options.plugins->emplace_back(id.as_text());
  }
  for (std::uint64_t index = 0; index < given.kit_path_count; ++index)
    options.kit_paths.push_back(
        make_absolute(path_in((&require(given.kit_paths, "kit_paths"))[index], "a kit path")));
  return options;
}

kh_status open_handle(kh_str path, const kithost_game_options* given, kithost_game** result,
                      EnvironmentPtr (*make_environment)(const std::filesystem::path&,
                                                         const kithost_game_options&, LogSink)) {
  kithost_game_options options{};
  const kh_status status = Reporter().guard([&] {
    options = struct_in(given, "options");
    return KH_OK;
  });
  if (status != KH_OK) return status;
  const Reporter reporter(options);
  return reporter.guard([&] {
    require(result, "game");
    std::filesystem::path folder = path.size != 0 ? path_in(path, "path") : ".";
    if (options.files == nullptr) folder = make_absolute(folder);
    const GameOptions game_options = read_game_options(options);
    Diagnostics diagnostics;
    CrashContext crash_context;
    reporter.observe(crash_context);
    GamePtr game = open_game(make_environment(folder, options, reporter.make_log()), folder,
                             game_options, diagnostics, &crash_context);
    reporter.report(diagnostics);
    if (!game) return KH_FAILED;
    *result = new kithost_game{reporter, std::move(game)};
    return KH_OK;
  });
}

}  // namespace
}  // namespace kithost::embed

using namespace kithost;
using namespace kithost::embed;

uint32_t kithost_embed_version() { return KITHOST_EMBED_MAJOR << 16 | KITHOST_EMBED_MINOR; }

kh_status kithost_open_bundle(kh_str path, const kithost_game_options* options,
                              kithost_game** game) {
  return open_handle(path, options, game, make_bundle_environment);
}

kh_status kithost_open_folder(kh_str path, const kithost_game_options* options,
                              kithost_game** game) {
  return open_handle(
      path, options, game,
      [](const std::filesystem::path& /*folder*/, const kithost_game_options& given, LogSink log) {
        if (given.files != nullptr || given.load_kit != nullptr)
          reject("`files` and `load_kit` are only for a bundle");
        return make_folder_environment(std::move(log),
                                       (given.flags & KITHOST_NO_NATIVE_PLUGINS) == 0);
      });
}

void kithost_close_game(kithost_game* game) { delete game; }
