#pragma once

#include "subcommands.hpp"

namespace kithost::cli {

struct PlayOptions {
  /// Of these it has `game`, `seed`, `load`, `record` and `watch`.
  RunOptions world;
  std::string scene;
  std::string address = "127.0.0.1";
  std::optional<std::uint64_t> port;
  std::string token;
  std::optional<std::uint64_t> autosave_seconds;
  bool unattended = false;
  bool inspect = false;
  bool no_open = false;
};

void play(Invocation& invocation, const PlayOptions& options);

}  // namespace kithost::cli
