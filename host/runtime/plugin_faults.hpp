#pragma once

#include <functional>

#include "project/plugins.hpp"
#include "runtime/opening.hpp"

namespace kithost {

using Opener = std::function<OpeningAttempt(const PluginOptions&)>;

/// Opens the game again without each plugin that is at fault, until it opens or what is left is
/// the game's own fault. Its faults then hold none of those plugins'.
OpeningAttempt open_around_faulty_plugins(const Opener& open, PluginOptions options);

/// Says which plugins were skipped, and why, with errors or else with warnings.
void report_skipped(const Plugins& plugins, Severity severity, Diagnostics& diagnostics);

}  // namespace kithost
