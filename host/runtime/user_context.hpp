#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "documents/diagnostics.hpp"
#include "runtime/explanation.hpp"
#include "runtime/profiler.hpp"

namespace kithost {

/// The warnings that kits have raised in play about what plugins wrote.
struct PluginWarnings {
  Diagnostics for_author;
  std::vector<std::string> for_player;
  /// The player is told once for each plugin and code.
  std::set<std::pair<std::string, std::string>> told;
};

/// What a world has of its user. None of it is state, and it outlasts loads and reloads.
struct UserContext {
  Value settings = Value::map();  ///< Only those that the user has chosen.
  Profiler profiler;
  /// Whether kits are to say why things happen. That changes nothing in the world.
  bool is_explaining = false;
  std::vector<Explanation> explanations;
  /// Without a session to take them, as in a replay, they are logged.
  std::optional<PluginWarnings> plugin_warnings;
  /// Answers the query `get_saves`. Empty in a world that has no slots.
  std::function<std::shared_ptr<const Value>()> list_saves;
};

}  // namespace kithost
