// A shape is kept on the entity that it follows, or on its scene if it is at a point.

#include "effects.hpp"

namespace kits::effects {
namespace {

constexpr std::size_t most_shapes = 1024;

std::vector<ShapesItemsItem> shapes_without(const kh::World& world, kh::Entity owner, kh::Name id,
                                            kh::Name viewer) {
  auto items = world.find<Shapes>(owner).value_or(Shapes{}).items.to_vector();
  std::erase_if(items, [&](const auto& each) { return each.id == id && each.viewer == viewer; });
  return items;
}

/// False if it had no such shape.
bool remove_shape(const kh::World& world, kh::Entity owner, kh::Name id, kh::Name viewer) {
  const std::optional<Shapes> shapes = world.find<Shapes>(owner);
  const auto rest = shapes_without(world, owner, id, viewer);
  if (!shapes || rest.size() == shapes->items.size()) return false;
  if (rest.empty()) return world.remove<Shapes>(owner);
  world.add(owner, Shapes{rest});
  return true;
}

}  // namespace

kh::Result<> Effects::show_shape(const ShowShape& args, const kh::Call& call) {
  const kh::Node size = world.node(args.size);
  if (size.is_list() == call.given<ShowShape::Field::radius>())
    return kh::refuse(refusals::bad_value, "a shape needs either a `radius` or a `size`");
  const auto place = find_place(world, target_of(args, call), args.at);
  if (place.refused()) return place.refusal();
  const auto viewer = viewer_name(world, args.viewer);
  if (viewer.refused()) return viewer.refusal();
  const kh::Entity owner = place->entity ? place->entity : place->scene;
  if (!owner) return kh::refuse(refusals::not_loaded, "no scene is loaded");

  auto items = shapes_without(world, owner, args.id, *viewer);
  if (items.size() >= most_shapes) {
    return kh::refuse(refusals::too_many_shapes,
                      "an entity or a scene may have 1,024 shapes; remove some with `hide_shape`");
  }
  items.push_back({args.id, args.radius, size.at(0).as_real(), size.at(1).as_real(),
                   place->entity ? 0 : place->x, place->entity ? 0 : place->y, args.color,
                   args.fill, *viewer});
  world.add(owner, Shapes{items});
  return {};
}

kh::Result<> Effects::hide_shape(const HideShape& args, const kh::Call& call) {
  const kh::Entity target = target_of(args, call);
  const auto viewer = viewer_name(world, args.viewer);
  if (viewer.refused()) return viewer.refusal();
  if (!remove_shape(world, target, args.id, *viewer))
    remove_shape(world, scene_around(world, target), args.id, *viewer);
  return {};
}

kh::Node Effects::shapes_seen(kh::Entity scene, kh::Name viewer) const {
  std::vector<kh::Value> seen;
  const auto add = [&](kh::Entity followed, const Shapes& shapes) {
    for (const ShapesItemsItem& shape : shapes.items) {
      if (shape.viewer && shape.viewer != viewer) continue;
      const bool is_box = shape.width > 0 || shape.height > 0;
      seen.push_back(world.make_map({{"type", is_box ? "box" : "circle"},
                                     {"thing", thing_of(followed)},
                                     {"x", shape.x},
                                     {"y", shape.y},
                                     {"radius", shape.radius},
                                     {"width", shape.width},
                                     {"height", shape.height},
                                     {"color", kh::Text(world.view(shape.color))},
                                     {"fill", shape.fill}}));
    }
  };
  add({}, world.find<Shapes>(scene).value_or(Shapes{}));
  world.each<kh::Entity, const Shapes, kh::With<game_engine::Transform>>(
      kh::everywhere, [&](kh::Entity entity, const Shapes& shapes) {
        if (scene_around(world, entity) == scene) add(entity, shapes);
      });
  return world.make_list(seen);
}

}  // namespace kits::effects
