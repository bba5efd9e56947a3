#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>
#include <entt/entity/registry.hpp>
#include <set>

#include "populations.hpp"
#include "row.hpp"
#include "workload.hpp"

namespace bench {
namespace {

struct Position {
  float x, y;
};
struct Velocity {
  float x, y;
};

Value census_value(const Census& census, std::int64_t tally) {
  return Value::map({{"entities", census.entities},
                     {"moves", census.moves},
                     {"checksum", census.checksum},
                     {"tally", tally}});
}

/// An array for each field, which the compiler is told do not overlap.
struct Arrays {
  explicit Arrays(int count) : x(count), y(count), dx(count), dy(count) {
    for (int i = 0; i < count; ++i) {
      x[i] = position_of<Position>(i).x;
      y[i] = position_of<Position>(i).y;
      dx[i] = velocity_of<Velocity>(i).x;
      dy[i] = velocity_of<Velocity>(i).y;
    }
  }

  static void move(float* __restrict to_x, float* __restrict to_y, const float* __restrict by_x,
                   const float* __restrict by_y, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      to_x[i] += by_x[i];
      to_y[i] += by_y[i];
    }
  }

  [[nodiscard]] Census census(std::size_t first) const {
    Census sum;
    for (std::size_t i = first; i < x.size(); ++i) {
      sum.add(Position{x[i], y[i]}, Velocity{dx[i], dy[i]});
    }
    return sum;
  }

  std::vector<float> x, y, dx, dy;
};

Side arrays_side(const std::shared_ptr<Arrays>& arrays, int moved) {
  return {.work =
              [=] {
                Arrays::move(arrays->x.data(), arrays->y.data(), arrays->dx.data(),
                             arrays->dy.data(), moved);
              },
          .result = [=] { return census_value(arrays->census(0), 0); }};
}

/// EnTT's counterpart of the kit bench.store. It has no group unless a row makes one, since a
/// group slows every structural change.
struct Entt {
  explicit Entt(int count) : handles(count) {}

  void create() {
    int index = 0;
    for (entt::entity& entity : handles) {
      entity = registry.create();
      registry.emplace<Position>(entity, position_of<Position>(index));
      registry.emplace<Velocity>(entity, velocity_of<Velocity>(index));
      ++index;
    }
  }

  void create_bulk() {
    registry.create(handles.begin(), handles.end());
    registry.insert<Position>(handles.begin(), handles.end(), position_of<Position>(1));
    registry.insert<Velocity>(handles.begin(), handles.end(), velocity_of<Velocity>(1));
  }

  void move() {
    registry.group<Position, Velocity>().each([](Position& position, const Velocity& velocity) {
      position.x += velocity.x;
      position.y += velocity.y;
    });
  }

  void destroy() {
    const std::size_t before = registry.storage<Position>().size();
    for (const entt::entity entity : handles) registry.destroy(entity);
    tally += static_cast<std::int64_t>(before - registry.storage<Position>().size());
  }

  Value result() {
    Census sum;
    registry.view<const Position, const Velocity>().each(
        [&](const Position& position, const Velocity& velocity) { sum.add(position, velocity); });
    return census_value(sum, tally);
  }

  entt::registry registry;
  std::vector<entt::entity> handles;
  std::int64_t tally = 0;
};

Side tick_side(const World& world) {
  return {.work = [=] { world->step(); },
          .empty = [unpeopled = start("store")] { unpeopled->step(); },
          .result = [=] { return world->call("census").value; }};
}

Trial iterate_raw(const Row& row) {
  const World world = start("store");
  world->call("create", row.items);
  return {tick_side(world), arrays_side(std::make_shared<Arrays>(row.items), row.items),
          Value::map({{"moves", row.all_items()}})};
}

// The row's items are those that move. A third as many again are paused.
Trial iterate_spread(const Row& row) {
  const int paused = row.items / 3;
  const World world = start("store");
  world->call("create_spread", row.items + paused);
  const auto arrays = std::make_shared<Arrays>(row.items + paused);

  Trial trial{tick_side(world), arrays_side(arrays, row.items),
              Value::map({{"moves", row.all_items()},
                          {"paused", Value::map({{"entities", paused}, {"moves", 0}})}})};
  trial.ours.result = [world] {
    Value result = world->call("census").value;
    result.set("paused", world->call("paused_census").value);
    return result;
  };
  trial.peer.result = [arrays, moved = row.items] {
    const Census rest = arrays->census(moved);
    Value result = census_value(arrays->census(0), 0);
    result.set("paused", Value::map({{"entities", rest.entities}, {"moves", rest.moves}}));
    return result;
  };
  return trial;
}

Trial iterate_entt(const Row& row) {
  const Populations<Entt> stores("store", row);
  return {tick_side(stores.world), stores.peer(&Entt::move),
          Value::map({{"moves", row.all_items()}})};
}

Trial iterate_avx2(const Row& row) {
  const World world = start("store");
  world->call("create", row.items);
  Side ours = tick_side(world);
  ours.work = [=] { world->call("move_wide"); };
  ours.empty = [unpeopled = start("store")] { unpeopled->call("move_wide"); };
  return {ours, arrays_side(std::make_shared<Arrays>(row.items), row.items),
          Value::map({{"moves", row.all_items()}})};
}

Trial create_bulk(const Row& row) {
  const Populations<Entt> stores("store", row);
  return {stores.ours("create_bulk", "destroy"), stores.peer(&Entt::create_bulk, &Entt::destroy),
          Value::map({{"entities", row.items}, {"tally", row.all_items()}})};
}

/// A world's handles and components, in one block.
struct Block {
  struct Item {
    kh_entity handle;
    Position position;
    Velocity velocity;
  };

  explicit Block(int count) : items(count) {
    for (int i = 0; i < count; ++i)
      items[i] = {static_cast<kh_entity>(i), position_of<Position>(i), velocity_of<Velocity>(i)};
  }
  [[nodiscard]] std::size_t bytes() const { return items.size() * sizeof(Item); }

  void move() {
    for (Item& item : items) item.position.y += item.velocity.y;
  }

  [[nodiscard]] Value result() const {
    Census sum;
    for (const Item& item : items) sum.add(item.position, item.velocity);
    return census_value(sum, 0);
  }

  std::vector<Item> items;
};

// Each pass's snapshot takes the place of the last, as each of the peer's copies does.
Trial snapshot(const Row& row) {
  const World world = start("store");
  world->call("create", row.items);
  const auto taken = std::make_shared<kithost::Snapshot>();
  const auto from = std::make_shared<Block>(row.items);
  const auto to = std::make_shared<Block>(row.items);
  std::memset(to->items.data(), 0, to->bytes());
  return {{.work = [=] { taken->reset(), *taken = world->snapshot(); },
           .empty = [unpeopled = start("store")] { unpeopled->snapshot(); },
           .result =
               [=] {
                 world->call("destroy", row.items);
                 world->restore(*taken);
                 return world->call("census").value;
               }},
          {.work = [=] { std::memcpy(to->items.data(), from->items.data(), from->bytes()); },
           .result = [=] { return to->result(); }},
          Value::map({{"entities", row.items}})};
}

// Before each pass the world moves on, and so does the peer's block.
Trial restore_small(const Row& row) {
  const World world = start("store");
  world->call("create", row.items);
  const World unpeopled = start("store");
  const auto from = std::make_shared<Block>(row.items);
  const auto to = std::make_shared<Block>(row.items);
  return {{.prepare = [=] { world->step(); },
           .work = [=, taken = world->snapshot()] { world->restore(taken); },
           .empty = [=, taken = unpeopled->snapshot()] { unpeopled->restore(taken); },
           .result = [=] { return world->call("census").value; }},
          {.prepare = [=] { to->move(); },
           .work = [=] { std::memcpy(to->items.data(), from->items.data(), from->bytes()); },
           .result = [=] { return to->result(); }},
          Value::map({{"entities", row.items}, {"moves", 0}})};
}

// Everything moves before each pass, so each must give a hash that no other gave. No tick runs,
// so only the columns can tell them apart.
Trial hash(const Row& row) {
  const World world = start("store");
  world->call("create", row.items);
  const auto block = std::make_shared<Block>(row.items);
  const auto side = [](std::function<void()> move, const std::function<std::uint64_t()>& hash_all) {
    const auto seen = std::make_shared<std::set<std::uint64_t>>();
    return Side{.prepare = std::move(move),
                .work = [=] { seen->insert(hash_all()); },
                .result = [=] { return Value::map({{"hashes", std::ssize(*seen)}}); }};
  };
  Side ours = side([=] { world->call("move_wide"); }, [=] { return world->hash().whole; });
  ours.empty = [unpeopled = start("store")] { unpeopled->hash(); };
  return {ours,
          side([=] { block->move(); },
               [=] { return XXH3_64bits(block->items.data(), block->bytes()); }),
          Value::map({{"hashes", row.all_passes()}})};
}

}  // namespace

std::vector<Row> store_rows() {
  std::vector<Row> rows = {
      {.name = "iterate-raw", .ceiling = 1.25, .passes = 200, .make = iterate_raw},
      {.name = "iterate-spread",
       .ceiling = 1.5,
       .items = 75'000,
       .passes = 200,
       .make = iterate_spread},
      {.name = "iterate-entt", .ceiling = 0.5, .passes = 200, .make = iterate_entt},
      {.name = "iterate-avx2", .passes = 200, .make = iterate_avx2},
      {.name = "create-bulk", .ceiling = 0.25, .passes = 4, .make = create_bulk},
      {.name = "snapshot", .ceiling = 2.0, .passes = 20, .make = snapshot},
      {.name = "restore-small", .passes = 4, .make = restore_small},
      {.name = "hash", .ceiling = 2.0, .passes = 20, .make = hash},
  };
  for (Row& row : rows) row.can_grow = true;
  return rows;
}

}  // namespace bench
