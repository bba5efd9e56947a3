#pragma once

#include "editing/scene_edits.hpp"
#include "invocation.hpp"

namespace kithost::cli {

/// The arguments of all the actions of `kithost scenes`. Each reads its own.
struct SceneOptions {
  std::string game;
  std::optional<std::string> id;
  std::optional<std::string> to;
  std::vector<std::string> order;
  NewScene created;
  FlowChanges flow;
  std::vector<std::string> added;
  std::vector<std::string> removed;
  bool clears = false;
  bool as_mermaid = false;
};

void scenes_list(Invocation& invocation, const SceneOptions& options);
void scenes_plan(Invocation& invocation, const SceneOptions& options);
void scenes_create(Invocation& invocation, const SceneOptions& options);
void scenes_order(Invocation& invocation, const SceneOptions& options);
void scenes_link(Invocation& invocation, const SceneOptions& options);
void scenes_flow(Invocation& invocation, const SceneOptions& options);
void scenes_menu(Invocation& invocation, const SceneOptions& options);
void scenes_assets(Invocation& invocation, const SceneOptions& options);

}  // namespace kithost::cli
