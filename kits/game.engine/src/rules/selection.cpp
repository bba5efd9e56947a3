#include "selection.hpp"

#include <algorithm>

namespace kits::game_engine {
namespace {

// Instances of one archetype mostly lie together, so they are copied a stretch at a time.
void add_equal(std::span<const Entity> entities, std::span<const Name> archetypes, Name wanted,
               std::vector<Entity>& into) {
  for (auto end = archetypes.begin(); end != archetypes.end();) {
    const auto start = std::find(end, archetypes.end(), wanted);
    end = std::find_if(start, archetypes.end(), [wanted](Name each) { return each != wanted; });
    into.insert(into.end(), entities.begin() + (start - archetypes.begin()),
                entities.begin() + (end - archetypes.begin()));
  }
}

}  // namespace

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

std::size_t select_entities(const kh::World& world, const Selectors& selectors, bool is_everywhere,
                            Entity also, std::vector<Entity>& into) {
  const auto first = static_cast<std::ptrdiff_t>(into.size());
  const auto is_awake = [&](Entity entity) {
    return is_everywhere || is_running(world, entity) || (also && world.scene_of(entity) == also);
  };
  std::size_t scanned = 0;
  if (std::ranges::any_of(selectors, &Selector::is_by_mark)) {
    const bool looks_further = is_everywhere || static_cast<bool>(also);
    world.runs<Entity, const Instance::Field::archetype, const Instance::Field::tags>(
        looks_further ? kh::everywhere : kh::Scope{},
        [&](std::span<const Entity> entities, std::span<const Name> archetypes,
            std::span<const kh::List<Name>> tags) {
          scanned += entities.size();
          // A run lies in one scene.
          if (entities.empty() || (looks_further && !is_awake(entities.front()))) return;
          if (selectors.size() == 1 && selectors.front().kind == Selector::Kind::archetype)
            return add_equal(entities, archetypes, selectors.front().value, into);
          for (std::size_t row = 0; row < entities.size(); ++row) {
            const auto is_marked = [&](const Selector& each) {
              return each.marks(archetypes[row], tags[row]);
            };
            if (std::ranges::any_of(selectors, is_marked)) into.push_back(entities[row]);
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
  return scanned;
}

}  // namespace kits::game_engine
