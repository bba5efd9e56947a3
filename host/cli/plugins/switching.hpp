#pragma once

#include "editing/kit_edits.hpp"
#include "invocation.hpp"

/// Switching a plugin and changing its config. For a pack that is the player's choice, and for any
/// other game an edit of game.yaml. No third party's library is loaded, so that a plugin which
/// crashes can always be switched off.
namespace kithost::cli {

void plugin_switch(Invocation& invocation, const std::string& game, const std::string& id,
                   bool is_on);

/// False, with nothing done, when the game has no such plugin.
bool configure_plugin(Invocation& invocation, const std::string& game, const std::string& id,
                      std::span<const Assignment> assignments);

}  // namespace kithost::cli
