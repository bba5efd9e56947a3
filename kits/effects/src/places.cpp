#include "places.hpp"

namespace kits::effects {

kh::Entity scene_around(const kh::World& world, kh::Entity entity) {
  if (world.scene_info(entity)) return entity;
  const kh::Entity living = world.alive(entity) ? entity : kh::world_entity;
  if (const kh::Entity scene = *world.call(game_engine::SpaceSceneOf{living})) return scene;
  const auto flow = world.find<game_engine::SceneFlow>(kh::world_entity);
  return flow ? world.scene(flow->scene) : kh::Entity();
}

std::optional<Place> place_of(const kh::World& world, kh::Entity entity) {
  const auto pose = world.find<game_engine::Transform>(entity);
  if (!pose) return std::nullopt;
  Place place{entity, scene_around(world, entity), pose->x, pose->y};
  if (!world.has<motion::Collider>(entity)) {
    const auto size = world.find<game_engine::Size>(entity).value_or(game_engine::Size{});
    place.width = size.width;
    place.height = size.height;
  }
  return place;
}

kh::Result<Place> find_place(const kh::World& world, kh::Entity target, const kh::Value& at) {
  if (const kh::Node point = world.node(at); point.is_list())
    return Place{{}, scene_around(world, target), point.at(0).as_real(), point.at(1).as_real()};
  if (const auto place = place_of(world, target)) return *place;
  return kh::refuse(refusals::no_position,
                    "the target has no position; give a `target` that has one, or `at: [x, y]`");
}

kh::Result<kh::Name> viewer_name(const kh::World& world, kh::Entity viewer) {
  if (!viewer) return kh::Name();
  if (const kh::Name name = world.name_of(viewer)) return name;
  return kh::refuse(refusals::unnamed_viewer,
                    "a viewer must be a player's actor, which has a name");
}

}  // namespace kits::effects
