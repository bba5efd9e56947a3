#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "documents/value.hpp"
#include "project/project.hpp"

namespace kithost {

/// The one way in which anything outside changes a world.
struct Command {
  std::string verb;
  Value args;  ///< A map; or anything else, for the verb's primary argument.
  bool from_player = false;
  std::string sender;
  Value self;  ///< Each of these is null, an entity's name or its handle.
  Value actor;
  Location location;  ///< Of the verb, when it was read from a file.
};

struct CommandResult {
  Value value;
  std::string refusal;  ///< The code. Empty on success.
  std::string message;

  [[nodiscard]] bool refused() const { return !refusal.empty(); }
};

/// Applied when `tick` ticks have ended, before the next begins.
struct TimedCommand {
  std::uint64_t tick = 0;
  Command command;
};

/// Finds the verb and checks the arguments against its schema, leaving `command.args` a map.
/// Null after a fault.
const Declaration* check_command(const Project& project, Command& command,
                                 Diagnostics& diagnostics);

/// From and to one line of a commands file.
std::optional<TimedCommand> parse_command(Value line, Diagnostics& diagnostics);
Value to_value(const TimedCommand& timed);

/// Reads and checks a commands file. They come by tick, and within a tick as written.
std::vector<TimedCommand> read_commands(const std::filesystem::path& file, const Project& project,
                                        Diagnostics& diagnostics);

}  // namespace kithost
