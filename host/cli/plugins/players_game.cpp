#include "plugins/players_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "manifest/discovery.hpp"
#include "plugins/mods_folder.hpp"
#include "saves_folder.hpp"
#include "session/mod_choices.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

/// What is known of a game before it is opened. Opening it reports any fault.
struct GameIdentity {
  fs::path folder;
  std::string id;  ///< Empty when it cannot be read.

  explicit GameIdentity(const fs::path& game) {
    const FileSystemPtr files = disk_files();
    Diagnostics unheard;
    folder = find_game(*files, game, unheard);
    if (folder.empty()) return;
    const fs::path file = files->documents_named(folder, "game").front();
    if (const std::optional<Value> source = files->read_document(file, unheard))
      id = (*source)["id"].as_text();
  }

  [[nodiscard]] std::shared_ptr<Storage> open_storage() const {
    return id.empty() ? nullptr : make_folder_storage(find_saves_folder(folder, id));
  }
  [[nodiscard]] auto read_mods() const { return read_mods_folder(folder, id); }
};

bool is_in_a_pack(const fs::path& game) {
  return is_pack(disk_files()->folder_meant(game, "game"));
}

std::shared_ptr<const ModsFolder> with_every_mod_skipped(ModsFolder folder,
                                                         const Diagnostics& faults) {
  const Diagnostic& cause =
      *std::ranges::find(faults.all(), Severity::error, &Diagnostic::severity);
  for (ModsFolder::Mod& mod : folder.mods) {
    if (std::exchange(mod.id, {}).empty()) continue;
    mod.faults.error(cause.code, cause.location,
                     "the game does not start with these mods: " + cause.message,
                     "take them out of the mods folder one at a time, to find the one at fault");
  }
  return std::make_shared<const ModsFolder>(std::move(folder));
}

}  // namespace

std::shared_ptr<Storage> open_choices_storage(const fs::path& game) {
  return GameIdentity(game).open_storage();
}

GameOptions with_packs_mods(GameOptions options, const fs::path& game, Diagnostics& warnings) {
  if (!is_in_a_pack(game)) return options;
  const GameIdentity identity(game);
  options.mods = identity.read_mods();
  if (const auto storage = identity.open_storage())
    options.mod_choices = read_mod_choices(*storage, warnings);
  return options;
}

// The session tells the player of choices that are damaged or do not work, so those are quiet here.
GamePtr open_for_player(Invocation& invocation, const fs::path& game, GameOptions options,
                        Diagnostics& faults) {
  const GameIdentity identity(game);
  const std::shared_ptr<Storage> storage = identity.open_storage();
  options.mods = identity.read_mods();
  Diagnostics unheard;
  if (storage) options.mod_choices = read_mod_choices(*storage, unheard);
  const auto open = [&] {
    faults = {};
    return invocation.host().open(game, options, faults, &invocation.crash_context);
  };
  GamePtr opened = open();
  if (!opened && !std::exchange(options.mod_choices, {}).is_null()) opened = open();
  if (!opened && options.mods && !options.mods->mods.empty()) {
    options.mods = with_every_mod_skipped(*options.mods, faults);
    opened = open();
  }
  if (opened && options.mods) {
    invocation.note({}, "mods go in " + options.mods->path.string());
  } else if (opened && !options.mod_choices.is_null()) {
    invocation.note({}, fmt::format("the Mods menu's choices apply; they are kept in {}",
                                    storage->locate(mod_choices_name)));
  }
  return opened;
}

Plugin find_plugin_or_mod(const Invocation& invocation, const fs::path& game,
                          const std::string& id) {
  if (const auto folder = GameIdentity(game).read_mods(); folder && !id.empty()) {
    const auto mod = std::ranges::find(folder->mods, id, &ModsFolder::Mod::id);
    if (mod != folder->mods.end()) {
      Plugin plugin;
      plugin.id = id;
      plugin.manifest = read_manifest(*disk_files(), mod->folder, plugin.faults);
      if (!plugin.manifest) throw Error(plugin.faults);
      return plugin;
    }
  }
  return find_plugin(disk_files(), game, invocation.host().bundled_plugins(), id);
}

}  // namespace kithost::cli
