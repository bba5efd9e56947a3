#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "invocation.hpp"

/// What adding or removing a plugin would do to a game. `game` is the folder as it is, and `trial`
/// as it would be. None of the plugin's own code is loaded.
namespace kithost::cli {

/// Gives an error for each reason that the plugin would not load, but only a warning where trust or
/// another plugin would mend that. Gives the ids of the plugins that are missing.
std::vector<std::string> try_adding(Invocation& invocation, const std::filesystem::path& game,
                                    const std::filesystem::path& trial, const std::string& id,
                                    Diagnostics& diagnostics);

/// An error when other plugins require it, and warnings for what else would miss it. It loads no
/// library at all, so that a plugin which crashes can always be removed.
void try_removing(Invocation& invocation, const std::filesystem::path& game,
                  const std::filesystem::path& trial, const std::string& id,
                  Diagnostics& diagnostics);

}  // namespace kithost::cli
