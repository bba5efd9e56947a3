#pragma once

#include <functional>
#include "project/plugins.hpp"

namespace kithost {

struct Game;

/// A game as far as it could be opened.
struct Attempt {
  std::shared_ptr<Game> game;
  Diagnostics faults;
};
using Opener = std::function<Attempt(const PluginOptions&)>;

/// Opens the game again without each plugin that is at fault, until it opens or what is left is
/// the game's own fault. Its faults then hold none of those plugins'.
Attempt open_around_faulty_plugins(const Opener& open, PluginOptions options);

/// Says which plugins were skipped, and why, with errors or else with warnings.
void report_skipped(const Plugins& plugins, Severity severity, Diagnostics& diagnostics);

}  // namespace kithost
