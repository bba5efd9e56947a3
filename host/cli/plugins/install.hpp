#pragma once

#include <string>

#include "invocation.hpp"

namespace kithost::cli {

/// `path` is a folder or a zip, or else the id of a plugin that the game can already find.
void plugin_add(Invocation& invocation, const std::string& game, const std::string& path);
void plugin_remove(Invocation& invocation, const std::string& game, const std::string& id);

}  // namespace kithost::cli
