#pragma once

#include <string>

#include "invocation.hpp"

/// The subcommands that make a folder.
namespace kithost::cli {

/// `from` is a bundled game's id or any game's folder.
void new_game(Invocation& invocation, const std::string& folder, const std::string& from);
/// With an empty `id`, the folder's name gives it.
void new_kit(Invocation& invocation, const std::string& folder, const std::string& language,
             const std::string& id);
void write_schemas(Invocation& invocation, const std::string& game);
void export_game(Invocation& invocation, const std::string& game, const std::string& folder);
void bundle_game(Invocation& invocation, const std::string& game, const std::string& folder);
void pack_game(Invocation& invocation, const std::string& game, const std::string& folder);
/// A `target` that ends in .zip is written as an archive.
void pack_for_web(Invocation& invocation, const std::string& game, const std::string& target);

}  // namespace kithost::cli
