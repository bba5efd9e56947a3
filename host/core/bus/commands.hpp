#pragma once

#include <kithost/host/command.hpp>

namespace kithost {

class World;

/// Calls the verb of a command that `check_command` has passed. Throws Stopped.
CommandResult run_command(World& world, const Declaration& verb, const Command& command);

}  // namespace kithost
