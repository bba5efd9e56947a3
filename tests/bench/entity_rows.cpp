// Entities as the bundled kits make them: in a scene, of three kinds, and all with a transform and
// an instance.

#include <cstring>
#include <entt/entity/registry.hpp>

#include "populations.hpp"
#include "row.hpp"
#include "workload.hpp"

namespace bench {
namespace {

struct Transform {
  double x, y, z, yaw;
};
struct Instance {
  std::uint64_t archetype = 0, kind = 0, layer = 0, talk = 0, clip = 0;
  std::int64_t clip_since = 0;
  std::vector<std::uint64_t> tags;
  bool solid = false, visible = true;
};
struct Plot {
  std::int32_t x, y;
  bool watered;
  std::uint64_t crop;
};
struct Agent {
  float speed;
  std::uint64_t role, home;
};
struct Health {
  std::int32_t points;
};

/// The fields of all the components of one entity of each kind, without padding.
constexpr std::size_t bytes_of_three = 3 * (32 + 74) + 17 + 20;

Instance instance_of(int index) {
  const auto number = static_cast<std::uint64_t>(index);
  return {.archetype = number, .kind = number % 3};
}

std::uint64_t sum_of(const Instance& instance) {
  return instance.archetype + instance.kind + instance.layer + instance.talk + instance.clip +
         static_cast<std::uint64_t>(instance.clip_since) + instance.tags.size() +
         (instance.solid ? 1 : 0) + (instance.visible ? 1 : 0);
}

/// EnTT's counterpart of the kit bench.entities. The registry stands for the scene. It has no
/// group, since a group slows every structural change.
struct Registry {
  explicit Registry(int count) : handles(count) {}

  void create() {
    int index = 0;
    for (entt::entity& entity : handles) {
      entity = registry.create();
      registry.emplace<Transform>(entity, transform_of<Transform>(index));
      registry.emplace<Instance>(entity, instance_of(index));
      if (index % 3 == 1) registry.emplace<Plot>(entity, index, 1, true, 2U);
      if (index % 3 == 2)
        registry.emplace<Agent>(entity, 1.0F, static_cast<std::uint64_t>(index), 0U);
      ++index;
    }
  }

  void read() {
    const auto view = registry.view<const Transform, const Instance>();
    std::uint64_t sum = 0;
    for (const entt::entity entity : handles) {
      sum += sum_of_transform(view.get<const Transform>(entity));
      sum += sum_of(view.get<const Instance>(entity));
    }
    tally += fold(sum);
  }

  void read_few() {
    const auto view = registry.view<const Transform, const Instance>();
    std::uint64_t sum = 0;
    for (const entt::entity entity : handles) {
      sum += sum_of_place(view.get<const Transform>(entity));
      sum += view.get<const Instance>(entity).archetype;
    }
    tally += fold(sum);
  }

  void add_remove() {
    std::size_t removed = 0;
    for (const entt::entity entity : handles) registry.emplace<Health>(entity, 100);
    for (const entt::entity entity : handles) removed += registry.remove<Health>(entity);
    tally += static_cast<std::int64_t>(removed);
  }

  void destroy() {
    const std::size_t before = registry.storage<Transform>().size();
    for (const entt::entity entity : handles) registry.destroy(entity);
    tally += static_cast<std::int64_t>(before - registry.storage<Transform>().size());
  }

  Value result() {
    std::int64_t entities = 0;
    std::uint64_t sum = 0;
    for (const auto [entity, at, instance] : registry.view<Transform, Instance>().each()) {
      ++entities;
      sum += sum_of_transform(at) * sum_of(instance);
    }
    for (const Plot& plot : registry.storage<Plot>()) sum += static_cast<std::uint64_t>(plot.x);
    for (const Agent& agent : registry.storage<Agent>()) sum += 2 * agent.role;
    return Value::map({{"entities", entities}, {"checksum", fold(sum)}, {"tally", tally}});
  }

  entt::registry registry;
  std::vector<entt::entity> handles;
  std::int64_t tally = 0;
};

Trial random_reads(const char* verb, void (Registry::*read)(), const Row& row,
                   const std::function<std::uint64_t(int)>& sum_for) {
  const Populations<Registry> both("entities", row);
  both.world->call("shuffle");
  shuffle_entities(both.entt->handles);
  std::uint64_t sum = 0;
  for (int i = 0; i < row.items; ++i) sum += sum_for(i);
  return {both.ours(verb), both.peer(read), Value::map({{"tally", fold(sum) * row.all_passes()}})};
}

std::uint64_t sum_of_all(int index) {
  return sum_of_transform(transform_of<Transform>(index)) + sum_of(instance_of(index));
}

Trial get(const Row& row) { return random_reads("read", &Registry::read, row, sum_of_all); }

Trial get_many(const Row& row) {
  return random_reads("read_many", &Registry::read, row, sum_of_all);
}

Trial get_few(const Row& row) {
  return random_reads("read_few", &Registry::read_few, row, [](int index) {
    return sum_of_place(transform_of<Transform>(index)) + instance_of(index).archetype;
  });
}

double bytes_for_each(int entities) {
  const World world = start("entities");
  world->call("read", 0);
  const double before = heap_bytes();
  world->call("create", entities);
  return (heap_bytes() - before) / entities - sizeof(kh_entity);  // The kit's own list of handles.
}

Trial create(const Row& row) {
  const Populations<Registry> both("entities", row);
  Trial trial{both.ours("create", "destroy"), both.peer(&Registry::create, &Registry::destroy),
              Value::map({{"entities", row.items}, {"tally", row.all_items()}})};
  trial.ours.extra = [items = row.items] { return bytes_for_each(items); };
  trial.peer.extra = [] { return 1.5 * bytes_of_three / 3 + 32; };
  return trial;
}

Trial destroy(const Row& row) {
  const Populations<Registry> both("entities", row);
  both.world->call("destroy", row.items);
  both.entt->destroy();
  return {both.ours("destroy", "create"), both.peer(&Registry::destroy, &Registry::create),
          Value::map({{"entities", 0}, {"tally", row.items + row.all_items()}})};
}

Trial add_remove(const Row& row) {
  const Populations<Registry> both("entities", row);
  return {both.ours("add_remove"), both.peer(&Registry::add_remove),
          Value::map({{"entities", row.items}, {"tally", row.all_items()}})};
}

// Before each pass the world moves on, and the peer's block is changed as much. That block has each
// entity's handle and fields.
Trial restore(const Row& row) {
  const World world = start("entities");
  world->call("create", row.items);
  const World unpeopled = start("entities");
  const std::size_t bytes = row.items * (3 * sizeof(kh_entity) + bytes_of_three) / 3;
  const auto from = std::make_shared<std::vector<char>>(bytes, 1);
  const auto to = std::make_shared<std::vector<char>>(bytes, 0);
  const auto outcome = [](bool is_restored) { return Value::map({{"restored", is_restored}}); };
  return {
      {.prepare = [=] { world->step(); },
       .work = [=, taken = world->snapshot()] { world->restore(taken); },
       .empty = [=, taken = unpeopled->snapshot()] { unpeopled->restore(taken); },
       .result =
           [=, before = world->call("census").value] {
             return outcome(world->call("census").value == before);
           }},
      {.prepare = [=, moved = row.items * sizeof(double)] { std::memset(to->data(), 0, moved); },
       .work = [=] { std::memcpy(to->data(), from->data(), bytes); },
       .result = [=] { return outcome(*to == *from); }},
      outcome(true)};
}

}  // namespace

std::vector<Row> entity_rows() {
  std::vector<Row> rows = {
      {.name = "create",
       .ceiling = 1.0,
       .passes = 4,
       .extra = "heap bytes",
       .extra_ceiling = 1.0,
       .make = create},
      {.name = "destroy", .ceiling = 0.6, .passes = 4, .make = destroy},
      {.name = "add-remove", .ceiling = 2.0, .passes = 4, .make = add_remove},
      {.name = "get", .ceiling = 2.0, .make = get},
      {.name = "get-many", .ceiling = 1.0, .make = get_many},
      {.name = "get-few", .make = get_few},
      {.name = "restore", .ceiling = 1.5, .passes = 4, .make = restore},
  };
  for (Row& row : rows) row.can_grow = true;
  return rows;
}

}  // namespace bench
