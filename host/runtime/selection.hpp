#pragma once

#include "session/session.hpp"

/// Entities and columns picked out for tools. Each throws Error for an unknown component or scene.
namespace kithost {

class World;

Value select_entities(const World& world, const EntityFilter& filter);
Columns select_columns(const World& world, std::string_view component, EntityFilter filter);

}  // namespace kithost
