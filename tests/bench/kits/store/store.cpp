#include "kit.hpp"
#include "workload.hpp"

namespace kits::bench_store {

using bench::position_of;
using bench::velocity_of;

class Store final : public Kit<> {
 public:
  void move() {
    world.each<Position, const Velocity>([](Position::Ref position, Velocity velocity) {
      position.x += velocity.x;
      position.y += velocity.y;
    });
  }

  void move_wide() {
    world.each<kh::Wide, Position, const Velocity>([](Position::Ref position, Velocity velocity) {
      position.x += velocity.x;
      position.y += velocity.y;
    });
  }

  void create(const Create& args) {
    int index = 0;
    for (kh::Entity& entity : handles(args.count)) {
      entity = world.spawn(position_of<Position>(index), velocity_of<Velocity>(index));
      ++index;
    }
  }

  void create_bulk(const CreateBulk& args) {
    world.spawn_many({}, handles(args.count), position_of<Position>(1), velocity_of<Velocity>(1));
  }

  void create_spread(const CreateSpread& args) {
    std::vector<kh::Entity> scenes;
    for (const char* id : {"first", "second", "third", "paused"}) {
      scenes.push_back(world.create_scene(world.name(id)));
      world.change_scene(scenes.back(), kh::SceneState::running);
    }
    world.change_scene(scenes.back(), kh::SceneState::paused);
    for (int i = 0; i < args.count; ++i) {
      const kh::Entity entity = world.spawn({.scene = scenes[i * 4 / args.count]},
                                            position_of<Position>(i), velocity_of<Velocity>(i));
      if ((i & 1) != 0) world.add<Health>(entity);
      if ((i & 2) != 0) world.add<Armour>(entity);
      if ((i & 4) != 0) world.add<Mana>(entity);
      if ((i & 8) != 0) world.add<Luck>(entity);
    }
  }

  void destroy(const Destroy& args) {
    std::int64_t destroyed = 0;
    for (const kh::Entity entity : handles(args.count)) destroyed += world.despawn(entity);
    state().tally += destroyed;
  }

  [[nodiscard]] CensusResult census() const {
    const bench::Census all = census_of(kh::everywhere);
    return {all.entities, all.moves, all.checksum, state().tally};
  }

  [[nodiscard]] PausedCensusResult paused_census() const {
    const bench::Census paused =
        census_of({.paused = true, .scene = world.scene(world.name("paused"))});
    return {paused.entities, paused.moves};
  }

 private:
  std::span<kh::Entity> handles(std::size_t count) {
    if (handles_.size() < count) handles_.resize(count);
    return {handles_.data(), count};
  }

  [[nodiscard]] bench::Census census_of(const kh::Scope& scope) const {
    bench::Census sum;
    world.each<const Position, const Velocity>(
        scope, [&](Position position, Velocity velocity) { sum.add(position, velocity); });
    return sum;
  }

  std::vector<kh::Entity> handles_;
};

}  // namespace kits::bench_store

KITHOST_KIT(kits::bench_store::Store)
