#pragma once

#include "invocation.hpp"
#include "platform/storage.hpp"

/// A game with its player's mods and choices.
///
/// Those apply to a pack in every subcommand. In an author's folder there are no mods, and the
/// choices that were made in the menu apply only to `play`.
namespace kithost::cli {

/// Where the choices for this game are. Null when it is no game, or its id cannot be read.
std::shared_ptr<Storage> open_choices_storage(const std::filesystem::path& game);

/// Adds a pack's mods and choices to the options. For any other game it adds nothing.
GameOptions with_packs_mods(GameOptions options, const std::filesystem::path& game,
                            Diagnostics& warnings);

/// Opens a game for `play`. If it does not open with the player's choices or mods, it is opened
/// without them. Null after a fault of the game's own.
GamePtr open_for_player(Invocation& invocation, const std::filesystem::path& game,
                        GameOptions options, Diagnostics& faults);

/// As `find_plugin`, but a pack's mods come first. Throws Error.
Plugin find_plugin_or_mod(const Invocation& invocation, const std::filesystem::path& game,
                          const std::string& id);

}  // namespace kithost::cli
