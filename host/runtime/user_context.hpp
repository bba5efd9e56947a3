#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "runtime/explanation.hpp"
#include "runtime/profiler.hpp"

namespace kithost {

/// What a world has of its user. None of it is state, and it outlasts loads and reloads.
struct UserContext {
  Value settings = Value::map();  ///< Only those that the user has chosen.
  Profiler profiler;
  /// Whether kits are to say why things happen. That changes nothing in the world.
  bool is_explaining = false;
  std::vector<Explanation> explanations;
  /// Answers the query `get_saves`. Empty in a world that has no slots.
  std::function<std::shared_ptr<const Value>()> list_saves;
};

}  // namespace kithost
