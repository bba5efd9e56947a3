#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "session.hpp"

/// Each subcommand reports through its session, or throws Error.
namespace kithost::cli {

struct RunOptions {
  std::string game;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint64_t> seed;
  std::string commands;
  bool events = false;
  bool narrate = false;
};

void run(Session& session, const RunOptions& options);
void check(Session& session, const std::string& game);
void kit_list(Session& session, const std::string& game);
void kit_show(Session& session, const std::string& kit, const std::string& game);

/// By id or folder. An id is sought in `game`'s own kits too, when that is not empty.
/// Null after a fault.
ManifestPtr find_kit(Session& session, const std::string& kit, const std::string& game);

}  // namespace kithost::cli
