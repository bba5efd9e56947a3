#include "project/named_files.hpp"

#include <fmt/format.h>

#include "project/layout.hpp"
#include "project/spelling.hpp"

namespace kithost {
namespace {

namespace fs = std::filesystem;

/// How an editor writes the game's folder, in a file of an installed plugin.
constexpr std::string_view up_to_game = "../../";

bool is_in_content(std::string_view path) { return path.starts_with("content/"); }

/// The folders that a path may be from, each from `home`.
std::vector<fs::path> starting_folders(const fs::path& home, const Location& written,
                                       bool is_plugins) {
  if (!written.file) return {"", "content"};
  const fs::path file =
      fs::path(written.file->path).lexically_normal().lexically_relative(home.lexically_normal());
  const std::string name = file.generic_string();
  const bool is_patch = name.starts_with("patches/") && syntax_of(file);
  const bool is_manifest = !file.has_parent_path() && file.stem() == "kit";
  if (is_in_content(name) || (is_plugins && !is_patch && !is_manifest)) return {file.parent_path()};
  return {"", "content"};
}

std::vector<NamedFile> list_candidates(const Project& project, const Value& path) {
  const Manifest* owner = find_owner(project, path.location);
  const bool is_plugins = project.plugins->at(path.location) != nullptr;
  const fs::path& home = owner != nullptr ? owner->folder : project.folder;
  std::vector<NamedFile> found;
  const auto add = [&](const Manifest* whose, const std::string& name) {
    found.push_back({(whose != nullptr ? whose->folder : project.folder) / name, whose,
                     is_in_content(name) ? name.substr(name.find('/') + 1) : "../" + name});
  };
  const fs::path given(path.as_text());
  if (given.has_root_path() || path.as_text().find('\0') != std::string_view::npos) return found;
  const std::vector<fs::path> folders = starting_folders(home, path.location, is_plugins);
  for (const fs::path& folder : folders) {
    const std::string name = (folder / given).lexically_normal().generic_string();
    if (is_in_content(name)) {
      add(owner, name);
      if (owner != nullptr) add(nullptr, name);
    } else if (folder != folders.front()) {
      break;
    } else if (is_plugins && !name.starts_with("../") && name != "..") {
      add(owner, name);
    } else if (is_plugins && name.starts_with(up_to_game) &&
               is_in_content(std::string_view(name).substr(up_to_game.size()))) {
      add(nullptr, name.substr(up_to_game.size()));
    }
  }
  return found;
}

}  // namespace

const Manifest* find_owner(const Project& project, const Location& location) {
  if (const Plugin* plugin = project.plugins->at(location)) return plugin->manifest.get();
  if (!location.file) return nullptr;
  const std::string_view path = location.file->path;
  for (const ManifestPtr& kit : project.catalog.manifests()) {
    if (kit->folder.empty() || !path.starts_with(kit->folder.native())) continue;
    if (path.starts_with((kit->folder / "content/").native()) && kit->folder != project.folder)
      return kit.get();
  }
  return nullptr;
}

std::optional<NamedFile> FileFinder::find(const Value& path, Diagnostics& diagnostics) {
  const FileSystem& files = *project_.file_system;
  const bool is_games = find_owner(project_, path.location) == nullptr;
  std::vector<NamedFile> candidates = list_candidates(project_, path);
  if (candidates.empty() && project_.plugins->at(path.location) != nullptr) {
    diagnostics.error("bad-path", path.location,
                      fmt::format("{} is outside the plugin's folder", quoted(path.as_text())),
                      "move the file into the plugin, and give its path from there");
  } else if (candidates.empty()) {
    diagnostics.error("bad-path", path.location,
                      fmt::format("{} is outside the game's content", quoted(path.as_text())),
                      "move the file under content/, and give its path from this file's folder");
  }
  if (candidates.empty()) return std::nullopt;
  if (is_games && candidates.size() == 1) return candidates.front();  // Reading it tells more.

  std::vector<std::string> places;
  for (NamedFile& file : candidates) {
    if (files.exists(file.path) && !files.is_folder(file.path)) {
      file.path = respell_path(files, file.path);
      return check_links(file, diagnostics) ? std::optional(file) : std::nullopt;
    }
    places.push_back(file.path.string());
  }
  diagnostics.error("unreadable-file", path.location,
                    fmt::format("there is no file {}: looked for {}", quoted(path.as_text()),
                                fmt::join(places, ", then ")));
  return std::nullopt;
}

// The links in a plugin's content/ were checked when the plugin was found.
bool FileFinder::check_links(const NamedFile& file, Diagnostics& diagnostics) {
  if (!file.place.starts_with("../")) return true;
  const fs::path& home = file.owner->folder;
  const fs::path top = home / *file.path.lexically_relative(home).begin();
  if (without_links_.contains(top)) return true;
  const fs::path link = project_.file_system->find_escaping_link(top, home);
  if (link.empty()) return without_links_.insert(top).second;
  report_escaping_link(link, diagnostics);
  return false;
}

}  // namespace kithost
