#pragma once

#include <string>
#include <vector>

#include "documents/diagnostics.hpp"
#include "store/conversion.hpp"
#include "store/state.hpp"

/// A world as values, for tools.
namespace kithost {

class World;

/// The entity must have the component.
Value describe_component(const State& state, const CellReader& reader, kh_entity entity,
                         std::uint32_t component);

/// {handle, name, scene, parent, components, fields}, or null for one that is dead.
Value describe_entity(const World& world, kh_entity entity);

/// The loaded scenes, bottom first, as {id, visible, paused}.
Value describe_scenes(const World& world);

/// {tick, scenes, variables, kits, entities}.
Value describe_world(const World& world);

/// The paths that now lead to something, from every named entity, variable and kit's state.
std::vector<std::string> list_paths(const World& world);

/// The errors' messages and hints, for where only a line of text can go.
std::string one_line(const Diagnostics& diagnostics);

/// Every scene as {id, state, visible, entities}, with the world's own first under the id "".
Value describe_all_scenes(const World& world);
/// {variables, kits}.
Value describe_globals(const World& world);
/// What the entity is and where, as in "crate at 4, 2": the first document that its components
/// refer to, and the fields that they show as `x` and `y`. It may be empty.
std::string caption_of(const World& world, kh_entity entity);

/// {total, entities}: a page of one scene's, or with "" the world's own, each as {handle, name,
/// label, components} with only the components' names.
Value describe_roster(const World& world, std::string_view scene, std::size_t offset,
                      std::size_t count);

/// Nothing when nothing is at the path. Throws Error for a text that is no path.
std::optional<Value> find_value(World& world, std::string_view path);
/// As `find_value`, but it is an Error when nothing is there.
Value get_value(World& world, std::string_view path);
/// That Error.
Error explain_absence(World& world, std::string_view path);

}  // namespace kithost
