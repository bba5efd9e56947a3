#include "landings.hpp"

#include <utility>

namespace kits::movement {

kh::Result<Tile> Landings::nearest_free(kh::Entity entity, kh::Entity scene, const Box& box) const {
  if (const auto tile = ground_.landing(scene, box, entity)) return *tile;
  return kh::refuse(refusals::occupied,
                    kh::format("there is no free tile near {}", box.corner().text()));
}

// A jump into terrain is a mistake to be told of. What stands on a tile comes and goes.
kh::Result<Tile> Landings::allow_arrival(kh::Entity entity, kh::Entity scene,
                                         const Box& box) const {
  if (const auto terrain = ground_.check_terrain(scene, box); terrain.refused()) {
    return terrain.refusal();
  }
  return nearest_free(entity, scene, box);
}

// One scan serves all that have come to a scene together, as its instances do.
void Landings::make_room_for(const std::vector<kh::Entity>& entities) const {
  Stance area;
  std::vector<kh::Entity> newcomers;
  for (const kh::Entity entity : entities) {
    const auto instance = world_.find<game_engine::Instance>(entity);
    if (!instance || (!instance->solid && !ground_.is_walker(entity))) continue;
    if (world_.has<Walker>(entity)) world_.edit<Walker>(entity).width = 0;  // Until it is checked.
    const auto stance = ground_.stance(entity);
    if (stance.refused()) continue;
    if (stance->scene != area.scene) {
      if (area.scene) make_room(area.scene, area.box, std::exchange(newcomers, {}));
      area = *stance;
    }
    area.box = area.box.joined(stance->box);
    newcomers.push_back(entity);
  }
  if (area.scene) make_room(area.scene, area.box, std::move(newcomers));
}

void Landings::clear_tile(kh::Entity scene, Tile tile) const {
  const Box box{tile.x, tile.y};
  make_room(scene, box, {});
  // Only the hidden can still be there, and they are seen to when they are shown.
  world_.each<kh::Entity, Walker>(kh::everywhere, [&](kh::Entity entity, Walker::Ref walker) {
    if (ground_.box(entity).value_or(Box{.width = 0}).overlaps(box) &&
        *world_.call(game_engine::SpaceSceneOf{.entity = entity}) == scene) {
      walker.width = 0;
    }
  });
}

// A walker that was moved by path is where someone wants it. One that still stands where it had
// its footing has had the map edited under it.
void Landings::follow_edited_maps() const {
  std::vector<kh::Entity> on_their_footing;
  world_.each<kh::Entity, const Walker>(kh::everywhere, [&](kh::Entity entity, Walker walker) {
    if (ground_.box(entity) == Box{walker.x, walker.y, walker.width, walker.height})
      on_their_footing.push_back(entity);
  });
  for (const kh::Entity entity : on_their_footing) {
    const auto stance = ground_.stance(entity);
    if (stance.refused() || !ground_.map(stance->scene)) continue;
    if (ground_.is_walkable(stance->scene, stance->box)) continue;
    if (land(entity, *stance) == stance->box.corner()) continue;
    const kh::Name name = world_.name_of(entity);
    world_.warning(codes::moved,
                   kh::format("{} stood where the map now blocks the way, and has been moved",
                              name ? world_.text(name) : kh::format("entity {}", entity.handle())));
    world_.tell_player(name.is("player")
                           ? "The map has changed, so you have been moved a little."
                           : "The map has changed, so someone has been moved a little.");
  }
}

/// Moves each walker in the area that is in a wall or in something else. Newcomers give way.
void Landings::make_room(kh::Entity scene, const Box& area,
                         std::vector<kh::Entity> newcomers) const {
  if (!ground_.map(scene)) return;
  std::vector<Obstacle> all = ground_.obstacles(scene, area);
  std::ranges::reverse(all);
  std::ranges::sort(newcomers);
  for (const bool wants_newcomer : {true, false}) {
    for (Obstacle& each : all) {
      if (!each.walker || std::ranges::binary_search(newcomers, each.entity) != wants_newcomer) {
        continue;
      }
      const Box box = box_of(each);
      const bool is_crowded = std::ranges::any_of(all, [&](const Obstacle& other) {
        return &other != &each && box.overlaps(box_of(other));
      });
      if (is_crowded || !ground_.is_walkable(scene, box)) {
        const Tile tile = land(each.entity, {scene, box});
        each.x = tile.x;
        each.y = tile.y;
      } else if (wants_newcomer) {
        world_.add(each.entity, footing_on(box));
      }
    }
  }
}

/// Gives the tile on which the walker then stands.
Tile Landings::land(kh::Entity entity, const Stance& stance) const {
  auto tile = ground_.landing(stance.scene, stance.box, entity);
  if (!tile) tile = ground_.refuge(stance.scene, stance.box, entity);
  if (tile) {
    steps_.put(entity, stance, *tile);
  } else {
    world_.add(entity, Walker{});
  }
  return tile.value_or(stance.box.corner());
}

}  // namespace kits::movement
