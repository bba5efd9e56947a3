#pragma once

#include <optional>
#include <set>

#include "project/project.hpp"

/// Finding the files that documents and patches name.
namespace kithost {

/// The plugin in whose folder this is, or the kit in whose content/. Null for the game's own.
const Manifest* find_owner(const Project& project, const Location& location);

struct NamedFile {
  std::filesystem::path path;
  const Manifest* owner = nullptr;  ///< Null for one of the game's.

  /// Its path from its owner's content/. That of a plugin's file may begin with "../".
  std::string place;

  /// As in `Project::files`.
  [[nodiscard]] std::string key() const { return owner ? owner->id + ":" + place : place; }
};

class FileFinder {
 public:
  explicit FileFinder(const Project& project) : project_(project) {}

  /// A path in a patch is from the plugin's folder, and any other from the folder of the file that
  /// it is written in. A plugin's or kit's content/ lies over the game's. Nothing after a fault.
  std::optional<NamedFile> find(const Value& path, Diagnostics& diagnostics);

 private:
  bool check_links(const NamedFile& file, Diagnostics& diagnostics);

  const Project& project_;
  std::set<std::filesystem::path> without_links_;
};

}  // namespace kithost
