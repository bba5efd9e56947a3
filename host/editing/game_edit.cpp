#include "editing/game_edit.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <set>
#include <tuple>

#include "authoring/bundler.hpp"
#include "editing/mirror.hpp"
#include "editing/rollback.hpp"
#include "platform/files.hpp"
#include "platform/folders.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> bytes_of(const fs::path& path) {
  if (!is_present(path)) return std::nullopt;
  return read_bytes(path);
}

fs::path path_inside(const fs::path& path) {
  fs::path normal = path.lexically_normal();
  if (normal.is_absolute() || !normal.has_filename() || normal == "." || *normal.begin() == ".." ||
      normal.native().find('\0') != std::string::npos) {
    throw Error("bad-path", {},
                fmt::format("{} does not name a file inside the game", quoted(path.string())),
                "write it from the game's folder, as in content/NAME.yaml");
  }
  return normal;
}

/// Leaves out the line, which an edit above it moves.
using Identity = std::tuple<std::string, std::string, std::string>;

Identity identity_of(const Diagnostic& fault) {
  return {fault.code, fault.location.file ? fault.location.file->path : "", fault.message};
}

std::multiset<Identity> errors_in(const Diagnostics& diagnostics) {
  std::multiset<Identity> errors;
  for (const Diagnostic& fault : diagnostics.all()) {
    if (fault.severity == Severity::error) errors.insert(identity_of(fault));
  }
  return errors;
}

/// A kit looks for faults of its own only once it and its dependencies have passed their schemas.
bool lets_a_kit_compile(const Project& before, const Project& after) {
  return std::ranges::any_of(after.catalog.manifests(), [&](const ManifestPtr& kit) {
    const auto is_mended = [&](std::string_view id) {
      return before.faulty_kits.contains(id) && !after.faulty_kits.contains(id);
    };
    return is_mended(kit->id) || std::ranges::any_of(kit->optional, is_mended, &Dependency::id);
  });
}

/// As against a kit's manifest, where the faults of its library are shown.
bool is_in_game_data(const Diagnostic& fault, const fs::path& folder) {
  if (!fault.location.file) return false;
  const std::string& path = fault.location.file->path;
  return path.starts_with((folder / "game.").string()) ||
         path.starts_with((folder / "content").string());
}

/// `home` is game.yaml or content, and `path` must be it or lie in it, once links are followed.
void require_within(const fs::path& folder, const fs::path& home, const fs::path& path) {
  std::error_code failure;
  const fs::path real = fs::weakly_canonical(fs::absolute(folder / path, failure), failure);
  const fs::path way = real.lexically_relative(fs::canonical(folder, failure) / home);
  // A link that leads nowhere yet is still there after that.
  if (!way.empty() && *way.begin() != ".." && !fs::is_symlink(real, failure)) return;
  throw Error("bad-path", Location::of_path((folder / path).string()),
              fmt::format("this leads outside the game's {}", home.string()),
              "put the file itself in the place of the link, or edit it by hand");
}

constexpr const char* write_edit = "write-edit";

/// An absent file is an empty word, and so the bytes of any other get a mark before them.
std::string to_word(const std::optional<std::string>& bytes) { return bytes ? "=" + *bytes : ""; }
std::optional<std::string> from_word(const std::string& word) {
  return word.empty() ? std::nullopt : std::optional(word.substr(1));
}

}  // namespace

std::optional<std::string> GameEdit::File::after() const {
  return editor && !editor->bytes().empty() ? editor->bytes() : given;
}

GameEdit::GameEdit(Host host, const fs::path& game, GameOptions options,
                   CrashContext* crash_context)
    : host_(std::move(host)), options_(std::move(options)), crash_context_(crash_context) {
  Diagnostics faults;
  folder_ = find_game(*disk_files(), game, faults);
  const std::vector<fs::path> files = disk_files()->documents_named(folder_, "game");
  if (files.empty()) throw Error(std::move(faults));
  game_file_ = files.front().filename();
  host_.confinement().allow_game(folder_);
}

std::vector<fs::path> GameEdit::kit_paths() const {
  std::vector<fs::path> paths = host_.kit_paths(options_.kit_paths);
  paths.insert(paths.begin(), folder_ / "kits");
  return paths;
}

GameEdit::File& GameEdit::file(const fs::path& path) {
  const fs::path normal = path_inside(path);
  if (normal != game_file_) require_unbundled(folder_);
  if (is_confined_) require_within(folder_, normal == game_file_ ? normal : "content", normal);
  if (const auto known = files_.find(normal); known != files_.end()) return known->second;
  const std::optional<std::string> bytes = bytes_of(folder_ / normal);
  return files_.emplace(normal, File{bytes, bytes, {}}).first->second;
}

DocumentEditor& GameEdit::document(const fs::path& path) {
  File& found = file(path);
  Diagnostics faults;
  if (!found.editor) {
    found.editor =
        DocumentEditor::open(found.given.value_or(""), syntax_of(path).value_or(Syntax::yaml),
                             (folder_ / path.lexically_normal()).string(), faults);
  }
  if (!found.editor) throw Error(std::move(faults));
  return *found.editor;
}

void GameEdit::write(const fs::path& path, std::string bytes) {
  File& found = file(path);
  found.editor.reset();
  found.given = std::move(bytes);
}

void GameEdit::remove(const fs::path& path) {
  File& found = file(path);
  found.editor.reset();
  found.given.reset();
}

void GameEdit::exchange(const fs::path& path, fs::path spare) {
  spares_[path_inside(path)] = std::move(spare);
}

std::vector<fs::path> GameEdit::changed_files() const {
  std::vector<fs::path> paths;
  for (const auto& [path, file] : files_) {
    if (file.after() != file.before) paths.push_back(folder_ / path);
  }
  for (const auto& [path, spare] : spares_) paths.push_back(folder_ / path);
  return paths;
}

FileChanges GameEdit::changes() const {
  FileChanges changes;
  for (const auto& [path, file] : files_) {
    if (auto bytes = file.after(); bytes != file.before) changes.emplace(path, std::move(bytes));
  }
  return changes;
}

bool GameEdit::check(Diagnostics& diagnostics, const Tolerance& tolerates) const {
  std::optional<Mirror> mirror;
  try {
    mirror.emplace(folder_, changes(), spares_);
  } catch (const Error& error) {
    diagnostics.append(error.diagnostics());
    return false;
  }
  host_.confinement().allow_temporary(mirror->folder());
  Diagnostics after;
  host_.open(mirror->folder(), options_, after, crash_context_);
  after = mirror->as_original(after);
  if (!after.has_errors()) {
    diagnostics.append(after);
    return true;
  }

  Diagnostics before;
  host_.open(folder_, options_, before, crash_context_);
  std::multiset<Identity> old_errors = errors_in(before);

  const std::vector<fs::path> paths = host_.kit_paths(options_.kit_paths);
  Diagnostics unheard;
  Diagnostics uncompiled;
  const Project project =
      read_project(disk_files(), mirror->folder(), paths, options_.config, uncompiled);
  const bool may_uncover = lets_a_kit_compile(
      read_project(disk_files(), folder_, paths, options_.config, unheard), project);
  const std::multiset<Identity> schema_errors = errors_in(mirror->as_original(uncompiled));

  const std::size_t errors = diagnostics.error_count();
  for (Diagnostic fault : after.all()) {
    if (fault.severity == Severity::error) {
      const Identity identity = identity_of(fault);
      // Past the cut, nobody knows what is new.
      const bool is_cut = fault.code == "too-many-diagnostics";
      if (!is_cut && old_errors.extract(identity)) {
        fault.severity = Severity::warning;
        fault.message += " (an error that the game had before this edit)";
      } else if (!is_cut && may_uncover && !schema_errors.contains(identity) &&
                 is_in_game_data(fault, folder_)) {
        fault.severity = Severity::warning;
        fault.message += " (an error that another was hiding)";
      } else if (!is_cut && tolerates && tolerates(fault)) {
        fault.severity = Severity::warning;
      }
    }
    diagnostics.add(std::move(fault));
  }
  return diagnostics.error_count() == errors;
}

bool GameEdit::commit(Diagnostics& diagnostics, const Tolerance& tolerates) const {
  const Errand write = prepare_writing();
  if (!check(diagnostics, tolerates)) return false;
  try {
    if (before_writing_) before_writing_();
    write(describe_files());
    return true;
  } catch (const Error& error) {
    diagnostics.append(error.diagnostics());
    return false;
  }
}

bool GameEdit::commit_after(const Trial& trial, Diagnostics& diagnostics) const {
  try {
    const Errand write = prepare_writing();
    const Mirror mirror(folder_, changes(), spares_);
    host_.confinement().allow_temporary(mirror.folder());
    Diagnostics faults;
    trial(mirror.folder(), faults);
    diagnostics.append(mirror.as_original(faults));
    if (faults.has_errors()) return false;
    if (before_writing_) before_writing_();
    write(describe_files());
    return true;
  } catch (const Error& error) {
    diagnostics.append(error.diagnostics());
    return false;
  }
}

Errand GameEdit::prepare_writing() const {
  return {host_.confinement(), write_edit,
          [this](const Confinement::Words& /*untrusted*/) { write_files(); }};
}

Confinement::Words GameEdit::describe_files() const {
  Confinement::Words words;
  for (const auto& [path, file] : files_)
    words.insert(words.end(), {path.string(), to_word(file.before), to_word(file.after())});
  return words;
}

void GameEdit::allow_content_edits(const Host& host, const fs::path& game) {
  const auto write = [game](const Confinement::Words& words) {
    GameEdit edit(Host(), game);  // It opens no game, so any host will do.
    edit.confine_to_content();
    for (std::size_t at = 0; at + 2 < words.size(); at += 3)
      edit.file(words[at]) = {from_word(words[at + 1]), from_word(words[at + 2]), {}};
    edit.write_files();
  };
  host.confinement().offer(write_edit, write);
}

void GameEdit::write_files() const {
  // Two edits must not both find a file unchanged. Where locks are not to be had, it goes on.
  const Descriptor lock(::open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  ::flock(lock.number(), LOCK_EX);
  for (const auto& [path, file] : files_) {
    if (bytes_of(folder_ / path) == file.before) continue;
    throw Error("edit-conflict", Location::of_path((folder_ / path).string()),
                "something else changed this file while it was being edited",
                "make the edit again");
  }
  Rollback rollback;
  // Folders come first and go last, so that a kill cannot leave a file naming one that is missing.
  std::vector<fs::path> going;
  for (const auto& [path, spare] : spares_) {
    is_present(spare) ? rollback.exchange(folder_ / path, spare) : going.push_back(path);
  }
  for (const auto& [path, file] : files_) {
    const std::optional<std::string> bytes = file.after();
    if (bytes == file.before) continue;
    bytes ? rollback.write(folder_ / path, file.before, *bytes) : rollback.remove(folder_ / path);
  }
  for (const fs::path& path : going) rollback.exchange(folder_ / path, spares_.at(path));
  rollback.keep();
}

}  // namespace kithost
