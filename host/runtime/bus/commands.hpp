#pragma once

#include "runtime/command.hpp"

namespace kithost {

class World;

/// As `check_command`, for a verb or a service function.
const Declaration* check_call(const Project& project, kh_kind kind, Command& command,
                              Diagnostics& diagnostics);

/// Calls the verb of a command that `check_command` has passed. Throws Stopped.
CommandResult run_command(World& world, const Declaration& verb, const Command& command);

}  // namespace kithost
