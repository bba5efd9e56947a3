#pragma once

#include <optional>

#include "kit.hpp"

namespace kits::effects {

/// Where an entity or a point is. The box has no size when x and y are its middle.
struct Place {
  kh::Entity entity;  ///< None for a point.
  kh::Entity scene;
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double middle_x() const { return x + width / 2; }
  [[nodiscard]] double middle_y() const { return y + height / 2; }
};

/// A verb's `target`, or else self, which may be dead or none.
template <class Args>
kh::Entity target_of(const Args& args, const kh::Call& call) {
  return args.target ? args.target : call.self;
}

/// The scene that an entity is or stands in. For the world or a dead entity, the one being played.
kh::Entity scene_around(const kh::World& world, kh::Entity entity);

/// None when it is dead or has no transform.
std::optional<Place> place_of(const kh::World& world, kh::Entity entity);

/// The place that a verb's `target` and `at` mean.
kh::Result<Place> find_place(const kh::World& world, kh::Entity target, const kh::Value& at);

/// As `target_of`, but refuses what could never be seen, such as the world. A dead entity passes,
/// since the page may still show it.
template <class Args>
kh::Result<kh::Entity> drawn_target(const kh::World& world, const Args& args,
                                    const kh::Call& call) {
  const kh::Entity target = target_of(args, call);
  if (world.alive(target) ? world.has<game_engine::Transform>(target) : bool(target)) return target;
  return kh::refuse(refusals::no_position,
                    "the target has no position, so it is not drawn; give a `target` that has one");
}

/// The name by which a page knows its actor. None stands for everyone.
kh::Result<kh::Name> viewer_name(const kh::World& world, kh::Entity viewer);

/// Events give a page the handle, since two scenes' entities may share a name.
inline std::int64_t thing_of(kh::Entity entity) {
  return static_cast<std::int64_t>(entity.handle());
}

}  // namespace kits::effects
