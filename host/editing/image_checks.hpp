#pragma once

#include "authoring/host.hpp"

namespace kithost {

/// Warns of each broken image where content names it. Then each kit that has the query
/// `check_images` is given the other images' sizes, and may warn too.
/// It reads every image that is used, so it is no part of opening a game.
void check_images(const GamePtr& game, Diagnostics& diagnostics, CrashContext* crash_context);

}  // namespace kithost
