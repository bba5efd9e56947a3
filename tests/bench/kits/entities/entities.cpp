#include "kit.hpp"
#include "workload.hpp"

namespace kits::bench_entities {
namespace {

kh::Name numbered(int number) { return kh::Name::from_hash(static_cast<std::uint64_t>(number)); }

std::uint64_t sum_of(const Instance& instance) {
  return instance.archetype.hash() + instance.kind.hash() + instance.layer.hash() +
         instance.talk.hash() + instance.clip.hash() +
         static_cast<std::uint64_t>(instance.clipSince) + instance.tags.size() +
         (instance.solid ? 1 : 0) + (instance.visible ? 1 : 0);
}

}  // namespace

class Entities final : public Kit<> {
 public:
  void start() override {
    world.change_scene(world.create_scene(world.name("field")), kh::SceneState::running);
  }

  void move() {
    world.each<Transform::Field::x>([](double& x) { x += 1; });
  }

  void create(const Create& args) {
    const kh::SpawnOptions where{.scene = world.scene(world.name("field"))};
    int index = 0;
    for (kh::Entity& entity : handles(args.count)) {
      const auto at = bench::transform_of<Transform>(index);
      const Instance instance{.archetype = numbered(index), .kind = numbered(index % 3)};
      if (index % 3 == 0) {
        entity = world.spawn(where, instance, at);
      } else if (index % 3 == 1) {
        entity = world.spawn(where, at, instance, Plot{index, 1, true, numbered(2)});
      } else {
        entity = world.spawn(where, at, Agent{1, numbered(index), {}}, instance);
      }
      ++index;
    }
  }

  void shuffle() { bench::shuffle_entities(handles_); }

  void read(const Read& args) {
    std::uint64_t sum = 0;
    for (const kh::Entity entity : handles(args.count)) {
      sum += bench::sum_of_transform(world.get<Transform>(entity));
      sum += sum_of(world.get<Instance>(entity));
    }
    count(sum);
  }

  void read_few(const ReadFew& args) {
    std::uint64_t sum = 0;
    for (const kh::Entity entity : handles(args.count)) {
      sum += bench::sum_of_place(world.get<Transform>(entity));
      sum += world.get<Instance>(entity).archetype.hash();
    }
    count(sum);
  }

  void read_many(const ReadMany& args) {
    constexpr std::size_t most = 128;
    std::array<Transform, most> transforms;
    std::array<Instance, most> instances;
    std::uint64_t sum = 0;
    for (std::span<kh::Entity> rest = handles(args.count); !rest.empty();) {
      const std::size_t size = std::min(most, rest.size());
      world.get_many<Transform>(rest.first(size), std::span(transforms).first(size));
      world.get_many<Instance>(rest.first(size), std::span(instances).first(size));
      for (std::size_t i = 0; i < size; ++i)
        sum += bench::sum_of_transform(transforms[i]) + sum_of(instances[i]);
      rest = rest.subspan(size);
    }
    count(sum);
  }

  void add_remove(const AddRemove& args) {
    std::uint64_t removed = 0;
    for (const kh::Entity entity : handles(args.count)) world.add(entity, Health{100});
    for (const kh::Entity entity : handles(args.count)) removed += world.remove<Health>(entity);
    count(removed);
  }

  void destroy(const Destroy& args) {
    std::uint64_t destroyed = 0;
    for (const kh::Entity entity : handles(args.count)) destroyed += world.despawn(entity);
    count(destroyed);
  }

  [[nodiscard]] CensusResult census() const {
    std::int64_t entities = 0;
    std::uint64_t sum = 0;
    world.each<const Transform, const Instance>([&](const Transform& at, const Instance& instance) {
      ++entities;
      sum += bench::sum_of_transform(at) * sum_of(instance);
    });
    world.each<const Plot::Field::x>([&](std::int32_t x) { sum += static_cast<std::uint64_t>(x); });
    world.each<const Agent::Field::role>([&](kh::Name role) { sum += 2 * role.hash(); });
    return {entities, bench::fold(sum), state().tally};
  }

 private:
  std::span<kh::Entity> handles(std::size_t count) {
    if (handles_.size() < count) handles_.resize(count);
    return {handles_.data(), count};
  }

  void count(std::uint64_t sum) { state().tally += bench::fold(sum); }

  std::vector<kh::Entity> handles_;
};

}  // namespace kits::bench_entities

KITHOST_KIT(kits::bench_entities::Entities)
