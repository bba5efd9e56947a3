#pragma once

#include "documents/diagnostics.hpp"

#include <string>
#include <vector>

#include "store/conversion.hpp"
#include "store/state.hpp"

/// A world as values, for tools.
namespace kithost {

class World;

/// The entity must have the component.
Value describe_component(const State& state, const CellReader& reader, kh_entity entity,
                         std::uint32_t component);

/// {handle, name, scene, parent, components, fields}, for a living entity.
Value describe_entity(const World& world, kh_entity entity);

/// The loaded scenes, bottom first, as {id, visible, paused}.
Value describe_scenes(const State& state);

/// {tick, scenes, variables, kits, entities}.
Value describe_world(const World& world);

/// The paths that now lead to something, from every named entity, variable and kit's state.
std::vector<std::string> list_paths(const World& world);

/// The errors' messages and hints, for where only a line of text can go.
std::string one_line(const Diagnostics& diagnostics);

/// Each as the member of `Session` of the like name gives it.
Value describe_all_scenes(const State& state);
Value describe_globals(const World& world);
Value describe_roster(const World& world, std::string_view scene, std::size_t offset,
                      std::size_t count);

}  // namespace kithost
