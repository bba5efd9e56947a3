#include "trial_game.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "authoring/trust.hpp"
#include "documents/documents.hpp"
#include "manifest/discovery.hpp"
#include "yaml/yaml.hpp"

namespace kithost::cli::verify {
namespace {

namespace fs = std::filesystem;

bool is_game_file(const fs::path& path) {
  return path.stem() == "game" && syntax_of(path) && !fs::is_directory(path);
}

std::vector<std::string> plugins_of(const Value& game) {
  std::vector<std::string> ids;
  for (const Value& entry : game["plugins"].items()) {
    const Value& id = entry.is_map() ? entry["id"] : entry;
    if (id.is_text()) ids.emplace_back(id.as_text());
  }
  return ids;
}

/// Nothing in a manifest says so. It shows in where the kit is, what it brings and who lists it.
bool is_plugin(const Manifest& kit, const Value& game, const fs::path& bundled_plugins) {
  if (!installed_in(kit).empty()) return true;
  if (game["kits"].find(kit.id) != nullptr) return false;
  std::error_code ignored;
  return fs::equivalent(kit.folder / "..", bundled_plugins, ignored) ||
         fs::is_directory(kit.folder / "content", ignored) ||
         fs::is_directory(kit.folder / "patches", ignored) ||
         std::ranges::count(plugins_of(game), kit.id) != 0;
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::string name = (fs::temp_directory_path() / "kithost-verify-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr)
    throw fs::filesystem_error("cannot make a folder", name, {errno, std::generic_category()});
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);  // It removes links, and never what they lead to.
}

TrialGame::TrialGame(const Manifest& kit, const fs::path& game, const Invocation& invocation,
                     const std::string& own_id)
    // An installed plugin's sample game could have kits of its own, which no one has trusted.
    : source_(game.empty() ? installed_in(kit) : game),
      options_{.kit_paths = invocation.host().kit_paths(invocation.kit_paths()),
               .plugin_faults = Severity::error},
      host_options_(invocation.host().options()) {
  // The real bundled kits are on the search path. This only says where the plugins are.
  host_options_.bundled_kits = scratch / "kits";
  host_options_.on_log = [](const LogRecord& /*record*/) {};
  fs::create_directory(results);
  invocation.confinement().allow_saves([folder = results](const Project&) { return folder; });

  if (source_.empty() && fs::is_directory(kit.folder / "tests/game"))
    source_ = kit.folder / "tests/game";
  if (is_game_file(source_)) source_ = source_.has_parent_path() ? source_.parent_path() : ".";

  fs::create_directory(folder_);
  const Value document =
      source_.empty() ? Value::map({{"id", own_id.empty() ? "verify" : own_id}}) : link_source();
  const fs::path bundled = invocation.host().bundled_plugins();
  link_plugins(bundled, bundled_plugins_, kit);
  link_plugins(source_.empty() ? source_ : source_ / "plugins", folder_ / "plugins", kit);

  std::vector<fs::path>& paths = options_.kit_paths;
  const bool as_plugin = is_plugin(kit, document, bundled);
  // A game that was asked for keeps its own choice of every other kit.
  if (!as_plugin)
    paths.insert(game.empty() ? paths.begin() : paths.end(),
                 fs::canonical(kit.folder).parent_path());
  if (!source_.empty()) paths.insert(paths.begin(), source_ / "kits");
  if (as_plugin) {
    add_as_plugin(document, kit);
  } else {
    add_as_kit(document, kit);
  }
}

Value TrialGame::link_source() {
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(source_, ignored)) {
    if (is_game_file(path)) source_file_ = path;
    const fs::path name = path.filename();
    if (name != "kits" && name != "plugins" && name != "saved") link(path, folder_ / name);
  }
  Diagnostics faults;
  if (source_file_.empty()) {
    read_game_kits(disk_files(), source_, {}, faults);
    throw Error(faults);
  }
  return read_document(source_file_, faults).value_or(Value());
}

void TrialGame::link(const fs::path& target, const fs::path& name) {
  fs::create_symlink(fs::absolute(target), name);
  links_.emplace_back(name, target);
}

void TrialGame::link_plugins(const fs::path& from, const fs::path& to, const Manifest& but) {
  fs::create_directory(to);
  std::vector<fs::path> folders{from};
  std::error_code ignored;
  if (from.empty() || manifest_file(*disk_files(), from).empty())
    folders.assign(fs::directory_iterator(from, ignored), {});
  for (const fs::path& folder : folders) {
    if (!manifest_file(*disk_files(), folder).empty() &&
        !KitIndex(disk_files(), {folder}).contains(but.id))
      link(folder, to / folder.filename());
  }
}

void TrialGame::add_as_kit(Value game, const Manifest& kit) {
  options_.kit_paths.insert(options_.kit_paths.begin(), kit.folder);
  // A faulty file stays as it is, for the host to explain.
  Value kits = game["kits"];
  if (!game.is_map() || kits.find(kit.id) != nullptr || !(kits.is_map() || kits.is_null())) return;
  kits.set(kit.id, Value::map());
  game.set("kits", std::move(kits));
  write_game_file(game);
}

void TrialGame::add_as_plugin(const Value& game, const Manifest& kit) {
  fs::path name = (installed_in(kit).empty() ? bundled_plugins_ : folder_ / "plugins") / kit.id;
  while (fs::is_symlink(name)) name += "_";  // Another plugin's folder may be named so.
  link(kit.folder, name);
  if (std::vector<std::string> ids = plugins_of(game); std::ranges::count(ids, kit.id) == 0) {
    ids.push_back(kit.id);
    options_.plugins = std::move(ids);
  }
  if (source_.empty()) write_game_file(game);
}

void TrialGame::write_game_file(const Value& game) {
  if (!source_file_.empty()) fs::remove(folder_ / source_file_.filename());
  written_file_ = folder_ / "game.json";
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(written_file_, std::ios::out);
  file << to_json(game) << std::flush;
}

Project TrialGame::read(Diagnostics& diagnostics) const {
  const PluginOptions plugins{.bundled = bundled_plugins_,
                              .listed = options_.plugins,
                              .allows_native = host_options_.allows_native_plugins,
                              .read_trusted_code = trusted_code};
  return read_project(disk_files(), folder_, options_.kit_paths, {}, diagnostics, &plugins);
}

GamePtr TrialGame::open(Diagnostics& diagnostics, CrashContext& crash_context) const {
  return Host(host_options_).open(folder_, options_, diagnostics, &crash_context);
}

GamePtr TrialGame::open(CrashContext& crash_context) const {
  Diagnostics faults;
  GamePtr game = open(faults, crash_context);
  if (!game) throw Error(faults);
  return game;
}

Diagnostic TrialGame::relocated(Diagnostic diagnostic) const {
  Location& location = diagnostic.location;
  if (!location.file) return diagnostic;
  const fs::path path = location.file->path;
  if (path == written_file_) {
    location = source_.empty() ? Location() : Location::of_path(source_file_.string());
    return diagnostic;
  }
  for (const auto& [name, target] : links_) {
    if (!(path / "").string().starts_with((name / "").string())) continue;
    const fs::path real = path == name ? target : target / path.lexically_relative(name);
    location.file = std::make_shared<SourceFile>(SourceFile{real.string(), location.file->text});
    return diagnostic;
  }
  if (path.string().starts_with(folder_.string())) {
    const fs::path real = (source_ / path.lexically_relative(folder_)).lexically_normal();
    location = source_.empty() ? Location() : Location::of_path(real.string());
  }
  return diagnostic;
}

}  // namespace kithost::cli::verify
