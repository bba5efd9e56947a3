#include "plugins/mods_folder.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "authoring/host.hpp"
#include "manifest/discovery.hpp"
#include "platform/atomic_file.hpp"
#include "platform/files.hpp"
#include "platform/folders.hpp"
#include "plugins/stage.hpp"
#include "real_paths.hpp"
#include "saves_folder.hpp"

namespace kithost::cli {
namespace {

namespace fs = std::filesystem;

/// In the mods folder. It has a folder for each zip, with the zip's name.
constexpr const char* unpacked_folder = ".unpacked";
/// In each of those. It tells which state of the zip was unpacked.
constexpr const char* stamp_name = ".stamp";

// The change time is set by the system alone, so a new zip with the old one's date is noticed too.
std::string stamp_of_zip(const fs::path& zip) {
  struct stat status{};
  ::stat(zip.c_str(), &status);
  return fmt::format("{} {} {}.{}\n", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

bool has_stamp(const fs::path& folder, const std::string& stamp) {
  return read_file_start(folder / stamp_name, stamp.size() + 1) == stamp;
}

fs::path unpack_mod(const fs::path& zip) {
  fs::path home = zip.parent_path() / unpacked_folder / zip.filename();
  const std::string stamp = stamp_of_zip(zip);
  if (has_stamp(home, stamp)) return home;

  const std::unique_ptr<Source> source = open_archive(zip);
  const fs::path root = find_plugin_root(*source);
  Diagnostics left_out;
  const std::vector<PluginFile> files = list_plugin_files(*source, root, {}, left_out);
  std::error_code error;
  fs::create_directories(home.parent_path(), error);
  const Stage stage(home.parent_path());
  stage.fill(*source, files);
  write_atomically(stage.plugin() / stamp_name, std::array<std::string_view, 1>{stamp});
  // Another run of the game may be unpacking the same zip, and may get there first.
  if (has_stamp(home, stamp)) return home;
  fs::rename(home, stage.outgoing(), error);
  fs::rename(stage.plugin(), home, error);
  if (has_stamp(home, stamp)) return home;
  throw Error("unwritable-file", Location::of_path(zip.string()),
              "this cannot be unpacked: " + error.message());
}

void delete_stale_unpackings(const fs::path& mods) {
  for (const fs::path& folder : list_folder(mods / unpacked_folder)) {
    std::error_code ignored;
    if (fs::exists(folder / stamp_name, ignored) && !fs::exists(mods / folder.filename(), ignored))
      fs::remove_all(folder, ignored);
  }
}

/// Throws Error.
ManifestPtr read_mod(const fs::path& path) {
  fs::path folder;
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
    folder = unpack_mod(path);
  } else if (is_folder(path)) {
    const std::unique_ptr<Source> source = open_folder(path);
    folder = source->shown(find_plugin_root(*source));
  } else {
    throw Error("bad-archive", Location::of_path(path.string()),
                "this is neither a zip nor a folder");
  }
  Diagnostics faults;
  if (ManifestPtr manifest = read_manifest(*disk_files(), folder, faults)) return manifest;
  throw Error(faults);
}

/// Players keep notes beside their mods.
bool is_players_note(const fs::path& path) {
  const std::string name = path.filename();
  return !is_folder(path) && (boost::iends_with(name, ".txt") || boost::iends_with(name, ".md"));
}

void supersede_mod(ModsFolder::Mod& loser, const ModsFolder::Mod& winner, const fs::path& mods) {
  loser.faults.error("duplicate-kit", Location::of_path((mods / loser.name).string()),
                     fmt::format("{} is also in {}, which is used instead", loser.id, winner.name),
                     "remove the copy that you do not want");
  loser.id.clear();
  loser.is_superseded = true;
}

}  // namespace

fs::path find_mods_folder(const fs::path& game, std::string_view game_id) {
  const fs::path data = user_data_folder();
  if (data.empty() || game_id.empty() || !is_pack(game)) return {};
  return data / "mods" / escape_file_name(game_id);
}

std::shared_ptr<const ModsFolder> read_mods_folder(const fs::path& packed_game,
                                                   std::string_view game_id) {
  const auto found = std::make_shared<ModsFolder>();
  found->path = find_mods_folder(packed_game, game_id);
  if (found->path.empty()) return nullptr;
  const fs::path game = real_path(packed_game);
  found->trust_command =
      fmt::format("{} plugin trust {}", shell_word((game.parent_path() / "bin/kithost").string()),
                  shell_word(game.string()));
  std::error_code ignored;  // A player who cannot make it has no mods.
  fs::create_directories(found->path, ignored);
  delete_stale_unpackings(found->path);

  std::map<std::string, std::pair<std::size_t, Version>> newest;  // By id, with its place.
  for (const fs::path& path : list_folder(found->path)) {
    if (is_players_note(path)) continue;
    ModsFolder::Mod& mod = found->mods.emplace_back();
    mod.name = path.filename().string() + (is_folder(path) ? "/" : "");
    ManifestPtr manifest;
    try {
      manifest = read_mod(path);
    } catch (const Error& error) {
      mod.faults = error.diagnostics();
      continue;
    }
    mod.id = manifest->id;
    mod.folder = manifest->folder;
    const std::pair entry(found->mods.size() - 1, manifest->version);
    const auto [known, is_first] = newest.try_emplace(mod.id, entry);
    if (is_first) continue;
    // Of a zip and the folder that was made from it, the folder may have been edited.
    const Version& rival = known->second.second;
    if (rival < manifest->version || (!(manifest->version < rival) && is_folder(path))) {
      supersede_mod(found->mods[std::exchange(known->second, entry).first], mod, found->path);
    } else {
      supersede_mod(mod, found->mods[known->second.first], found->path);
    }
  }
  return found;
}

}  // namespace kithost::cli
