#pragma once

#include <kithost/abi/content.h>

#include <vector>

#include "runtime/game.hpp"

/// A world that edits content, or enters a scene with config of its own, runs on a variant of its
/// game. The kits that read what has changed compile afresh, so no kit needs any code for either.
///
/// Edits are kept by target, each as {merge}, {add} or {remove} against what was authored. So they
/// grow with what differs, and not with how often it was changed.
namespace kithost {

struct EditedGame {
  GamePtr game;  ///< Null after a fault.
  std::string target;
  Value entry;  ///< Null when the target is as it was authored.
};

/// Whether the project has a target, or an "asset/ID". If not, `faults` gets the reason and a hint,
/// which takes time.
bool has_target(const Project& project, std::string_view target, Diagnostics* faults = nullptr);

/// The variant with one more edit. Leaves `target` empty when there is no such thing to edit.
/// `plugin` is the one that asks, if any does.
EditedGame edit_game(const GamePtr& current, std::uint64_t how, std::string_view target,
                     const Value& value, std::string_view plugin, Diagnostics& faults);

/// The variant for a save's edits. One that no longer fits is left out, with a warning.
GamePtr with_edits(const GamePtr& authored, const Value& edits, const Location& where,
                   Diagnostics& warnings);

/// The variant for these scenes, which run or are visible, bottom first. It may be `current`.
/// `recent` keeps the last few, since players go back and forth between scenes.
GamePtr with_layers(const GamePtr& current, std::vector<kh_name> scenes,
                    std::vector<GamePtr>& recent);

/// Reports what any kit finds wrong with a scene's config.
void check_layers(const GamePtr& game, Diagnostics& diagnostics);

}  // namespace kithost
