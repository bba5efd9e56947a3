#pragma once

#include "editing/game_edit.hpp"
#include "invocation.hpp"

namespace kithost::cli {

/// Until `end_edit`, the result says that nothing has changed.
inline GameEdit begin_edit(Invocation& invocation, const std::string& game) {
  invocation.guard();
  invocation.put("changed", false);
  return {invocation.host(), game, {invocation.kit_paths(), {}, true}, &invocation.crash_context};
}

/// Gives whether a file was changed.
inline bool end_edit(Invocation& invocation, const GameEdit& edit, bool is_committed) {
  const bool has_changed = is_committed && !edit.changed_files().empty();
  invocation.put("changed", has_changed);
  invocation.show_diagnostics();
  // The lines that the diagnostics show are those that the file would have had.
  if (!is_committed) invocation.print("nothing was changed");
  return has_changed;
}

}  // namespace kithost::cli
