#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "authoring/host.hpp"
#include "row.hpp"

namespace bench {
namespace {

constexpr int hz = 60;
constexpr double spacing = 2;

/// A square pen of pucks, with a crate for every fourth, as tests/bench/games/rink has them. It is
/// as crowded whatever their number, and every blow is elastic.
struct Rink {
  struct Start {
    double x, y, vx, vy;
    bool is_crate;
  };
  struct Board {
    double x, y;
    bool is_upright;
  };

  explicit Rink(int bodies) {
    const int across = static_cast<int>(std::ceil(std::sqrt(bodies)));
    side = across * spacing;
    std::mt19937 dice(1);
    for (int index = 0; index < bodies; ++index) {
      const double way = std::uniform_real_distribution(0.0, 2 * std::numbers::pi)(dice);
      const int row = index / across;
      starts.push_back({(index % across + 0.5) * spacing, (row + 0.5) * spacing, 8 * std::cos(way),
                        8 * std::sin(way), index % 4 == 0});
    }
    boards = {
        {side / 2, 0, false}, {side / 2, side, false}, {0, side / 2, true}, {side, side / 2, true}};
  }

  double side = 0;
  std::vector<Start> starts;
  std::vector<Board> boards;
};

/// Engines part ways after the first blows, so only what must hold of any is compared.
struct Tally {
  std::int64_t bodies = 0;
  std::int64_t penned = 0;
  std::int64_t deflected = 0;

  void add(const Rink& rink, double x, double y, double vx, double vy) {
    ++bodies;
    penned += std::min(x, y) > 0 && std::max(x, y) < rink.side ? 1 : 0;
    deflected += std::abs(std::hypot(vx, vy) - 8) > 0.01 && std::hypot(vx, vy) > 0.01 ? 1 : 0;
  }

  [[nodiscard]] Value result() const {
    return Value::map({{"allPenned", penned == bodies}, {"mostDeflected", deflected > bodies / 2}});
  }
};

World filled_rink(const Rink& rink) {
  kithost::Diagnostics faults;
  const kithost::Host host({.bundled_kits = KITHOST_BUNDLED_KITS_DIR});
  kithost::GamePtr game = host.open(KITHOST_BENCH_GAMES "/rink", {}, faults);
  if (!game) throw kithost::Error(faults);
  const auto world = std::make_shared<kithost::Session>(std::move(game));
  const auto spawn = [&](const char* archetype, double x, double y, int yaw, const Value& set) {
    world->call(
        "spawn",
        Value::map(
            {{"archetype", archetype}, {"at", Value::list({x, y})}, {"yaw", yaw}, {"set", set}}));
  };
  for (const auto& [x, y, is_upright] : rink.boards) {
    spawn("board", x, y, is_upright ? 90 : 0, Value::map({{"collider.width", rink.side}}));
  }
  for (const auto& [x, y, vx, vy, is_crate] : rink.starts) {
    spawn(is_crate ? "crate" : "puck", x, y, 0, Value::map({{"body.vx", vx}, {"body.vy", vy}}));
  }
  return world;
}

Value tally_of(const Rink& rink, const kithost::Session& world) {
  const kithost::Columns bodies = select_columns(world.world(), "body");
  const kithost::Columns poses =
      select_columns(world.world(), "transform", {.components = {"body"}});
  Tally tally;
  for (std::size_t row = 0; row < bodies.entities.size(); ++row) {
    const auto cell = [&](const kithost::Columns& all, std::string_view name) {
      const auto column = std::ranges::find(all.columns, name, &kithost::Columns::Column::name);
      double value = 0;
      std::memcpy(&value, column->cells.data() + row * sizeof value, sizeof value);
      return value;
    };
    tally.add(rink, cell(poses, "x"), cell(poses, "y"), cell(bodies, "vx"), cell(bodies, "vy"));
  }
  return tally.result();
}

Side our_side(int bodies, std::uint64_t ticks) {
  const Rink rink(bodies);
  const World full = filled_rink(rink);
  const World empty = filled_rink(Rink(0));
  full->step(hz / 4);  // Until they have left their rows.
  return {.work = [=] { full->step(ticks); },
          .empty = [=] { empty->step(ticks); },
          .result = [=] { return tally_of(rink, *full); }};
}

// As in the kit, a blow gives no spin. Box2D is spared sweeping bodies against each other, which
// the kit does.
std::shared_ptr<b2World> box2d_rink(const Rink& rink) {
  const auto vector = [](double x, double y) {
    return b2Vec2(static_cast<float>(x), static_cast<float>(y));
  };
  auto world = std::make_shared<b2World>(b2Vec2(0, 0));
  b2BodyDef body;
  for (const auto& [x, y, is_upright] : rink.boards) {
    const b2Vec2 half = is_upright ? vector(0, rink.side / 2) : vector(rink.side / 2, 0);
    b2EdgeShape edge;
    edge.SetTwoSided(vector(x, y) - half, vector(x, y) + half);
    world->CreateBody(&body)->CreateFixture(&edge, 0);
  }
  b2CircleShape puck;
  puck.m_radius = 0.4F;
  b2PolygonShape crate;
  crate.SetAsBox(0.35F, 0.35F);
  b2FixtureDef fixture;
  fixture.friction = 0;
  fixture.restitution = 1;
  fixture.restitutionThreshold = 0;
  body.type = b2_dynamicBody;
  body.fixedRotation = true;
  for (const auto& [x, y, vx, vy, is_crate] : rink.starts) {
    body.position = vector(x, y);
    body.linearVelocity = vector(vx, vy);
    fixture.shape = is_crate ? static_cast<b2Shape*>(&crate) : &puck;
    fixture.density = 1 / (is_crate ? 0.7F * 0.7F : 0.4F * 0.4F * b2_pi);
    world->CreateBody(&body)->CreateFixture(&fixture);
  }
  return world;
}

Side box2d_side(int bodies) {
  const Rink rink(bodies);
  const auto full = box2d_rink(rink);
  const auto empty = box2d_rink(Rink(0));
  // The numbers of iterations are those that its manual advises.
  const auto step = [](b2World& world) { world.Step(1.0F / hz, 8, 3); };
  for (int tick = 0; tick < hz / 4; ++tick) step(*full);
  const auto result = [=] {
    Tally tally;
    for (const b2Body* body = full->GetBodyList(); body != nullptr; body = body->GetNext()) {
      const b2Vec2 at = body->GetPosition();
      const b2Vec2 velocity = body->GetLinearVelocity();
      if (body->GetType() == b2_dynamicBody) tally.add(rink, at.x, at.y, velocity.x, velocity.y);
    }
    return tally.result();
  };
  return {.work = [=] { step(*full); }, .empty = [=] { step(*empty); }, .result = result};
}

Value all_is_well() { return Value::map({{"allPenned", true}, {"mostDeflected", true}}); }

// The peer is a tenth of the bodies for ten ticks. So a ratio of 1.5 for one body and tick is a
// tick that costs 15 times as much.
Trial bodies_scale(const Row& row) {
  return {our_side(row.items, 1), our_side(row.items / 10, 10), all_is_well()};
}

// Box2D 2.4 solves more than `motion` does: it keeps contacts from step to step, iterates over
// them for resting stacks, and builds islands. So this is no contest of equal work.
Trial bodies_move(const Row& row) {
  return {our_side(row.items, 1), box2d_side(row.items), all_is_well()};
}

}  // namespace

std::vector<Row> motion_rows() {
  return {{.name = "bodies-scale", .ceiling = 1.5, .items = 10'000, .make = bodies_scale},
          {.name = "bodies-box2d", .ceiling = 1, .items = 10'000, .make = bodies_move}};
}

}  // namespace bench
