#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "editing/game_edit.hpp"

/// Edits of a game's scenes, for whichever kit has the content kind `scene` and the config property
/// `sceneFlow`. Each commits its GameEdit, and is false when it has not. Each throws Error when the
/// game has no such kit, or a file that it needs cannot be read.
namespace kithost {

/// What is left out is not written, so it takes the kit's default.
struct NewScene {
  std::string id;
  std::optional<std::string> title;
  std::optional<std::string> kind;
  std::optional<std::string> role;
  std::optional<std::string> next;
};

/// Never overwrites. A game's first scene becomes its start, and stays so when a second comes.
bool create_scene(GameEdit& edit, const NewScene& scene, Diagnostics& diagnostics);

/// No ids removes the order. An item's comments move with it.
bool order_scenes(GameEdit& edit, std::span<const std::string> ids, Diagnostics& diagnostics);

/// Sets the `next` of `from`.
bool link_scenes(GameEdit& edit, const std::string& from, const std::string& to,
                 Diagnostics& diagnostics);
/// Removes the `next` of `from`. When `to` is given, that must be it.
bool unlink_scenes(GameEdit& edit, const std::string& from, const std::optional<std::string>& to,
                   Diagnostics& diagnostics);

/// By one of `flow_marks`, the scene that is to have it, or nothing to clear it.
using FlowChanges = std::map<std::string, std::optional<std::string>>;

bool change_flow(GameEdit& edit, const FlowChanges& changes, Diagnostics& diagnostics);

/// Changes the assets that a scene lists, beyond those that its content names.
bool change_scene_assets(GameEdit& edit, const std::string& id, std::span<const std::string> added,
                         std::span<const std::string> removed, Diagnostics& diagnostics);

}  // namespace kithost
