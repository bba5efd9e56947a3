#pragma once

#include "program.hpp"

/// Which entities a script is on.
namespace kits::game_engine {

bool is_selected_by(const kh::World& world, const Selector& selector, Entity entity);
bool is_selected(const kh::World& world, const Selectors& selectors, Entity entity);
/// Whether it is the world's own, or its scene runs.
bool is_running(const kh::World& world, Entity entity);
/// Appends each one once, in query order. Those of scenes that do not run are left out, unless
/// `is_everywhere` or their scene is `also`.
/// Gives how many instances it had to look at.
std::size_t select_entities(const kh::World& world, const Selectors& selectors, bool is_everywhere,
                            Entity also, std::vector<Entity>& into);
/// Empty for the world's own entities, unless the world is the one scene.
Name scene_id_of(const kh::World& world, Entity entity);

}  // namespace kits::game_engine
