#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "editing/game_edit.hpp"

/// Edits of one document of any content kind. `project` is the game as its files have it, faults
/// and all. Each commits its GameEdit, and is false when it has not. Each throws Error when the
/// document is not there, or is not the game's own.
namespace kithost {

/// Its `key_location` names its file. Throws Error when there is none.
const Member& find_document(const Project& project, const Declaration& kind, std::string_view id);

/// Never overwrites. `text` is YAML.
bool create_document(GameEdit& edit, const Project& project, const Declaration& kind,
                     const std::string& id, std::string text, Diagnostics& diagnostics);

/// These apply in this order.
struct DocumentChange {
  std::optional<std::string> text;  ///< Replaces the file. Comments that it lacks get a warning.
  Value merge;                      ///< RFC 7396. A list's items keep their comments.
  Value assignments;                ///< By dotted key, its value. Null removes it.
};

bool update_document(GameEdit& edit, const Project& project, const Declaration& kind,
                     const std::string& id, const DocumentChange& change, Diagnostics& diagnostics);

/// Refuses with `still-referred`, followed by a diagnostic at each referrer.
bool delete_document(GameEdit& edit, const Project& project, const Declaration& kind,
                     const std::string& id, Diagnostics& diagnostics);

}  // namespace kithost
