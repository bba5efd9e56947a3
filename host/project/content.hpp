#pragma once

#include "project/project.hpp"

namespace kithost {

/// The documents of the game and its plugins as they are written, before any schema has run.
struct Drafts {
  struct Draft {
    Member entry;
    bool is_read = false;
  };
  /// A plugin's addition to a document that is there already.
  struct Part {
    const Declaration* kind = nullptr;
    std::string id;
    Value value;
  };

  std::map<std::string, Draft>& of(const Declaration& kind) { return by_kind[&kind]; }

  std::map<const Declaration*, std::map<std::string, Draft>> by_kind;
  std::vector<std::pair<const Declaration*, std::string>> as_read;
  std::map<std::string, std::vector<Part>> parts;  ///< By plugin.
};

/// Reads content/ of the game and of each loaded plugin, and fills the project's assets.
Drafts read_content(Project& project, Diagnostics& diagnostics);

/// Checks the drafts against their schemas, and makes them the project's documents. References are
/// noted, for the caller to check.
void adopt_content(Project& project, Drafts drafts, Diagnostics& diagnostics);

/// For a file that is not a document only because its extension is missing, misspelt or doubled.
void warn_if_misnamed(const std::filesystem::path& file, Diagnostics& diagnostics);

}  // namespace kithost
