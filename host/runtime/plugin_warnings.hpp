#pragma once

#include <kithost/abi/values.h>

#include <optional>

#include "project/plugins.hpp"
#include "runtime/user_context.hpp"

namespace kithost {

/// The first place, at the node or inside it, that a plugin wrote.
std::optional<Location> place_in_plugin(const Plugins& plugins, const kh_node* node);

/// Keeps a warning that a kit has raised in play, if `where` lies in a plugin and there is a
/// session to pass it on. Gives whether it was kept.
bool keep_plugin_warning(const Plugins& plugins, const kh_node* where, Diagnostic warning,
                         UserContext& user);

}  // namespace kithost
