#pragma once

#include "project/project.hpp"

namespace kithost {

/// Without its extension, under content/.
inline constexpr std::string_view migrations_file = "migrations";

/// Whether a change's kind is "KIT.NAME", and not the one word that a kit has declared.
inline bool is_content_kind(std::string_view kind) { return kind.find('.') != kind.npos; }
/// Null if the kind is not one of content, or its kit is not in the game.
inline const Declaration* content_kind(const Project& project, std::string_view kind) {
  return is_content_kind(kind) ? project.catalog.search(KH_KIND_CONTENT, kind).found : nullptr;
}
/// The kind as a migration spells it.
inline std::string_view short_kind(std::string_view kind) {
  return kind.substr(kind.rfind('.') + 1);
}
/// Scenes' own ids follow the documents of this kind.
inline bool is_scene_kind(std::string_view kind) { return kind.ends_with(".scene"); }

/// Adds a file's entries to the project's migrations. `plugin` is null for the game's own file.
void read_migrations(const std::filesystem::path& file, const Manifest* plugin, Project& project,
                     Diagnostics& diagnostics);

}  // namespace kithost
