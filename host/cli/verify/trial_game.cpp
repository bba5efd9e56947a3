#include "trial_game.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <kithost/host/documents.hpp>

namespace kithost::cli::verify {
namespace {

namespace fs = std::filesystem;

bool is_game_file(const fs::path& path) {
  return path.stem() == "game" && syntax_of(path) && !fs::is_directory(path);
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

TrialGame::TrialGame(const Manifest& kit, const fs::path& game, std::vector<fs::path> kit_paths)
    : source_(game), kit_paths_(std::move(kit_paths)) {
  if (source_.empty() && fs::is_directory(kit.folder / "tests/game"))
    source_ = kit.folder / "tests/game";
  if (is_game_file(source_)) source_ = source_.has_parent_path() ? source_.parent_path() : ".";

  // A game that was asked for keeps its own choice of every other kit.
  kit_paths_.insert(game.empty() ? kit_paths_.begin() : kit_paths_.end(),
                    fs::canonical(kit.folder).parent_path());
  if (!source_.empty()) kit_paths_.insert(kit_paths_.begin(), source_ / "kits");
  kit_paths_.insert(kit_paths_.begin(), kit.folder);

  fs::create_directory(folder_);
  if (source_.empty()) {
    write_game_file(Value::map({{"id", "verify"}}), kit);
  } else {
    link_source(kit);
  }
}

void TrialGame::link_source(const Manifest& kit) {
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(source_, ignored)) {
    if (is_game_file(path)) source_file_ = path;
    if (path.filename() != "kits" && path.filename() != "saved")
      fs::create_symlink(fs::absolute(path), folder_ / path.filename());
  }
  Diagnostics faults;
  if (source_file_.empty()) {
    read_game_kits(source_, {}, faults);
    throw Error(faults);
  }
  // A faulty file stays as it is, for the host to explain.
  std::optional<Value> game = read_document(source_file_, source_file_.string(), faults);
  if (!game || !game->is_map()) return;
  const Value& kits = (*game)["kits"];
  if (kits.find(kit.id) != nullptr || !(kits.is_map() || kits.is_null())) return;
  fs::remove(folder_ / source_file_.filename());
  write_game_file(std::move(*game), kit);
}

void TrialGame::write_game_file(Value game, const Manifest& kit) {
  Value kits = game["kits"];
  kits.set(kit.id, Value::map());
  game.set("kits", std::move(kits));
  written_file_ = folder_ / "game.json";
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(written_file_, std::ios::out);
  file << to_json(game) << std::flush;
}

Project TrialGame::read(Diagnostics& diagnostics) const {
  return read_project(folder_, kit_paths_, {}, diagnostics);
}

GamePtr TrialGame::open(Diagnostics& diagnostics, Activity& activity) const {
  const Host host({.on_log = [](const LogRecord& /*record*/) {}});
  return host.open(folder_, {.kit_paths = kit_paths_}, diagnostics, &activity);
}

GamePtr TrialGame::open(Activity& activity) const {
  Diagnostics faults;
  GamePtr game = open(faults, activity);
  if (!game) throw Error(faults);
  return game;
}

Diagnostic TrialGame::relocated(Diagnostic diagnostic) const {
  Location& location = diagnostic.location;
  if (!location.file || !location.file->path.starts_with(folder_.string())) return diagnostic;
  const fs::path path = location.file->path;
  if (source_.empty()) {
    location = {};
  } else if (path == written_file_) {
    location = Location::of_path(source_file_.string());
  } else {
    location.file = std::make_shared<SourceFile>(
        SourceFile{(source_ / path.lexically_relative(folder_)).string(), location.file->text});
  }
  return diagnostic;
}

}  // namespace kithost::cli::verify
