#pragma once

#include "invocation.hpp"
#include "session/session.hpp"

namespace kithost::cli {

/// The scenes of a `scene_report`, each with its entities. `world` is a new world of the game.
Value describe_exported_scenes(Invocation& invocation, const Session& world, const Value& report);

}  // namespace kithost::cli
