#include "selection.hpp"

#include <algorithm>

namespace kits::game_engine {

bool is_selected_by(const kh::World& world, const Selector& selector, Entity entity) {
  switch (selector.kind) {
    case Selector::Kind::name:
      return world.name_of(entity) == selector.value &&
             (!selector.scene || scene_id_of(world, entity) == selector.scene);
    case Selector::Kind::scene: return entity && world.scene(selector.value) == entity;
    default: {
      const std::optional<Instance> instance = world.find<Instance>(entity);
      return instance && selector.marks(instance->archetype, instance->tags);
    }
  }
}

bool is_selected(const kh::World& world, const Selectors& selectors, Entity entity) {
  return std::ranges::any_of(
      selectors, [&](const Selector& each) { return is_selected_by(world, each, entity); });
}

bool is_running(const kh::World& world, Entity entity) {
  const Entity scene = world.scene_of(entity);
  return !scene || world.scene_info(scene)->state == kh::SceneState::running;
}

Name scene_id_of(const kh::World& world, Entity entity) {
  const Entity scene = world.scene_of(entity);
  return world.scene_info(scene ? scene : kh::world_entity).value_or(kh::SceneInfo()).id;
}

void select_entities(const kh::World& world, const Selectors& selectors, bool is_everywhere,
                     Entity also, std::vector<Entity>& into) {
  const auto first = static_cast<std::ptrdiff_t>(into.size());
  const auto is_awake = [&](Entity entity) {
    return is_everywhere || is_running(world, entity) || (also && world.scene_of(entity) == also);
  };
  if (std::ranges::any_of(selectors, &Selector::is_by_mark)) {
    const bool looks_further = is_everywhere || static_cast<bool>(also);
    world.each<Entity, const Instance::Field::archetype, const Instance::Field::tags>(
        looks_further ? kh::everywhere : kh::Scope{},
        [&](Entity entity, Name archetype, kh::List<Name> tags) {
          const auto is_marked = [&](const Selector& each) { return each.marks(archetype, tags); };
          if (std::ranges::any_of(selectors, is_marked) && (!looks_further || is_awake(entity))) {
            into.push_back(entity);
          }
        });
  }
  const auto add = [&](Entity entity) {
    if (entity && is_awake(entity) &&
        std::find(into.begin() + first, into.end(), entity) == into.end()) {
      into.push_back(entity);
    }
  };
  for (const Selector& selector : selectors) {
    if (selector.kind == Selector::Kind::scene) add(world.scene(selector.value));
    for (const kh::Path path : selector.paths) {
      if (const Node found = world.value_at(path); found.is_entity()) add(found.as_entity());
    }
  }
}

}  // namespace kits::game_engine
