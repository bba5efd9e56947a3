#include <algorithm>

#include "../engine.hpp"
#include "geometry.hpp"

namespace kits::game_engine {
namespace {

/// Visits those that the zone is for, wherever they stand; or if it is for `only`, just that.
template <class Visit>
void each_noticed(const kh::World& world, const Zone& zone, Entity only, Visit visit) {
  const bool is_by_mark = zone.archetype || zone.tag;
  const auto is_marked = [&](const Instance& other) {
    return (zone.archetype && other.archetype == zone.archetype) ||
           (zone.tag && std::ranges::find(other.tags, zone.tag) != other.tags.end());
  };
  const Name name = zone.name || is_by_mark ? zone.name : name_for("player");
  if (only) {
    if ((name && world.name_of(only) == name) ||
        is_marked(world.find<Instance>(only).value_or(Instance())))
      visit(only);
    return;
  }
  if (name) visit(world.entity(world.view(name)));
  if (!is_by_mark) return;
  world.each<Entity, const Instance>([&](Entity other, const Instance& instance) {
    if (is_marked(instance)) visit(other);
  });
}

/// `now` is sorted, as `before` is unless someone has set it. Gives whether they differ.
bool tell_changes(const kh::World& world, Entity zone, kh::List<Entity> before,
                  const std::vector<Entity>& now, std::vector<Entity>& sorted) {
  if (std::ranges::equal(before, now)) return false;
  sorted.assign(before.begin(), before.end());
  std::ranges::sort(sorted);
  for (const Entity other : sorted) {
    if (!std::ranges::binary_search(now, other) && world.alive(other))
      world.emit(ZoneLeave{zone, other});
  }
  for (const Entity other : now) {
    if (!std::ranges::binary_search(sorted, other)) world.emit(ZoneEnter{zone, other});
  }
  return true;
}

}  // namespace

bool Engine::in_zone(const InZone& args) const {
  const std::optional<Zone> zone = world.find<Zone>(args.zone);
  const std::optional<Transform> point = world.find<Transform>(args.target);
  return zone && point && scene_around(args.target) == scene_around(args.zone) &&
         covers(world.get<Transform>(args.zone), *zone, *point);
}

void Engine::zones() { update_zones({}); }

void Engine::update_zones(const kh::Scope& scope, Entity only) {
  // Every step of a walk comes here, and a query with one term is quick to find no zone.
  world.each<Entity, kh::With<Zone>>(scope, [&](Entity entity) {
    const auto zone = world.get<Zone>(entity);
    const auto place = world.get<Transform>(entity);
    inside_.clear();
    for (const Entity other : zone.inside) {
      if (only && other != only) inside_.push_back(other);
    }
    const auto consider = [&](Entity other) {
      const std::optional<Transform> point = world.find<Transform>(other);
      if (point && other != entity && covers(place, zone, *point) &&
          scene_around(other) == scene_around(entity)) {
        inside_.push_back(other);
      }
    };
    if (world.find<Instance>(entity).value_or(Instance()).visible)
      each_noticed(world, zone, only, consider);
    std::ranges::sort(inside_);
    inside_.erase(std::ranges::unique(inside_).begin(), inside_.end());
    if (tell_changes(world, entity, zone.inside, inside_, were_inside_))
      world.assign<Zone::Field::inside>(entity, inside_);
  });
}

// The scene's own entities stay where they are, and so in their zones.
void Engine::empty_zones(Entity scene) const {
  world.each<Entity, const Zone::Field::inside>(
      {.scene = scene}, [&](Entity zone, kh::List<Entity> inside) {
        std::vector<Entity> staying;
        for (const Entity other : inside) {
          if (world.scene_of(other) == scene) {
            staying.push_back(other);
          } else if (world.alive(other)) {
            world.emit(ZoneLeave{zone, other});
          }
        }
        if (staying.size() != inside.size()) world.assign<Zone::Field::inside>(zone, staying);
      });
}

}  // namespace kits::game_engine
