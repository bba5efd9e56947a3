// Paths, timers, random streams and the hash.

#include <cmath>
#include <limits>
#include <map>
#include <thread>

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

using kh::Entity;

TEST(WorldPaths, ReachVariablesFreeFormFieldsComponentsAndState) {
  PuppetGame game;
  game.act([](WorldRef world) {
    const Entity door = world.spawn({.name = world.name("door")}, Health{});
    world.spawn({.name = world.name("door"), .scene = make_scene(world, "cellar")});
    EXPECT_TRUE(world.set(world.path("story.key"), true));
    EXPECT_TRUE(world.set(world.path("self.lock.turns"), 2, door));
    EXPECT_TRUE(world.set(world.path("cellar/door.lock"), "rusty"));
    EXPECT_TRUE(world.set(world.path("door.health.points"), 55));
    EXPECT_TRUE(world.set(world.path("puppet.count"), 3));
    EXPECT_TRUE(world.set(world.path("world.mood"), "calm"));
    EXPECT_EQ(world.get<Health>(door).points, 55);
    EXPECT_EQ(world.value_at(world.path("door.puppet.health.points")).as_integer(), 55);
    EXPECT_EQ(world.value_at(world.path("door")).as_entity(), door);
    EXPECT_TRUE(world.value_at(world.path("door.missing")).is_null());
    EXPECT_FALSE(world.set(world.path("door.position.x"), 1));
    EXPECT_FALSE(world.set(world.path("attic/door.lock"), 1));
  });
  EXPECT_EQ(describe_world(game->world())["variables"], yaml("{story: {key: true}}"));
  EXPECT_EQ(game->get("door.lock"), yaml("{turns: 2}"));
  EXPECT_EQ(game->get("cellar/door.lock"), "rusty");
  EXPECT_EQ(game->get("puppet"), yaml("{count: 3, motto: '', mood: calm}"));

  game->set("door.lock", {});
  EXPECT_FALSE(game->find("door.lock"));
  EXPECT_THAT(failure_of([&] { game->get("door.lock"); }), HasSubstr("no-such-path"));
  EXPECT_THAT(failure_of([&] { game->get("door..lock"); }), HasSubstr("bad-path"));
}

TEST(WorldPaths, AValueThatDoesNotFitChangesNothing) {
  PuppetGame game;
  game.act([](WorldRef world) { world.spawn({.name = world.name("door")}, Health{}, Bag{}); });
  game->set("door.bag.slots", yaml("[{title: rope}]"));
  game->set("door.bag.slots.0.count", 4);
  game->set("story", 1);
  EXPECT_EQ(game->get("door.bag.slots"), yaml("[{title: rope, count: 4}]"));

  const StateHash before = game->hash();
  const std::map<std::string, Value> bad = {
      {"door.health.points", 101},   {"door.health", 1}, {"door.bag.label", 1},
      {"door.bag.slots.1.count", 1}, {"door", 1},        {"door.bag.counts", yaml("[1, 2.5]")},
      {"puppet.count", -1},          {"story.key", 1},   {"door.", 1}};
  for (const auto& [path, value] : bad)
    EXPECT_EQ(game->set(path, value).refusal, "bad-value") << path;
  EXPECT_EQ(game->set("door.health.pints", 1).refusal, "no-such-path");
  EXPECT_EQ(game->hash(), before);
}

TEST(WorldPaths, OneBoundWhileCompilingHoldsInAWorldAndMayCopyItself) {
  PuppetGame game;
  kh::Path inner;
  game.script.compile = [&](const kh::Game& compiling) { inner = compiling.path("tree.branch"); };
  game->set("tree", yaml("{branch: [1]}"));
  game.act([&](WorldRef world) { world.set(inner, world.value_at(world.path("tree"))); });
  EXPECT_EQ(game->get("tree"), yaml("{branch: {branch: [1]}}"));
}

TEST(WorldTimers, FireAtTheStartOfATickInKitOrderThenAsSet) {
  PuppetGame game("echo: {}");
  game->call("ring", 2);
  game.act([](WorldRef world) {
    world.emit_after(2, Note{.words = std::string("a text that its kit has freed")});
    world.emit_after(2, Pong{1});
    world.emit_after(1, Pong{2});
  });
  game.heard();
  game->step(2);
  EXPECT_EQ(game.heard(), (Lines{"puppet@0: pong 2 at 7", "echo@0: physics",
                                 "puppet@1: note a text that its kit has freed",
                                 "puppet@1: pong 1 at 7", "puppet@1: bell", "echo@1: physics"}));
}

TEST(WorldTimers, OneSetDuringATickCountsFromTheNext) {
  PuppetGame game;
  game.script.start = [](WorldRef world) { world.emit_after(1, Ping{1}); };
  game.script.ping = [](WorldRef world, const Ping& ping) {
    EXPECT_EQ(world.remaining(world.emit_after(ping.number, Ping{ping.number + 1})), ping.number);
  };
  game->step(4);
  EXPECT_EQ(game.heard(), (Lines{"puppet@0: ping 1", "puppet@1: ping 2", "puppet@3: ping 3"}));
}

TEST(WorldTimers, RepeatUntilCancelledOrTheirOwnerDies) {
  PuppetGame game;
  kh::Timer once = 0;
  kh::Timer repeating = 0;
  kh::Timer owned = 0;
  game.act([&](WorldRef world) {
    once = world.emit_after(1, Bell{});
    repeating = world.emit_after(2, Ping{1}, {.period = 3});
    owned = world.emit_after(6, Ping{2}, {.owner = world.spawn({.name = world.name("owner")})});
    // Enough to make the host sweep its dead timers several times.
    for (int i = 0; i < 500; ++i) world.cancel(world.emit_after(1, Ping{3}));
  });
  game->step(5);
  game.act([&](WorldRef world) {
    EXPECT_FALSE(world.cancel(once));
    EXPECT_EQ(world.remaining(repeating), 3);
    EXPECT_EQ(world.remaining(owned), 1);
    EXPECT_TRUE(world.cancel(repeating));
    world.despawn(world.entity("owner"));
    EXPECT_FALSE(world.remaining(repeating) || world.remaining(owned));
    EXPECT_EQ(world.emit_after(100, Bell{}), owned + 501);
  });
  game->step(10);
  EXPECT_EQ(game.heard(), (Lines{"puppet@0: bell", "puppet@1: ping 1", "puppet@4: ping 1"}));
}

TEST(WorldTimers, WaitWhileTheirOwnersSceneIsNotRunning) {
  PuppetGame game;
  Entity hall;
  Entity leaver;
  game.act([&](WorldRef world) {
    hall = make_scene(world, "hall");
    leaver = world.spawn({.scene = hall});
    world.emit_after(3, Ping{1}, {.owner = world.spawn({.scene = hall})});
    world.emit_after(3, Ping{2}, {.owner = leaver});
  });
  game->step(1);
  game.act([&](WorldRef world) { world.change_scene(hall, kh::SceneState::paused); });
  game->step(9);
  game.act([&](WorldRef world) { world.set_scene(leaver, {}); });
  game->step(10);
  game.act([&](WorldRef world) { world.change_scene(hall, kh::SceneState::running); });
  game->step(10);
  EXPECT_EQ(game.heard(),
            (Lines{"puppet@0: enter hall", "puppet@11: ping 2", "puppet@21: ping 1"}));
}

// The vectors come from a separate implementation, in Python, of FNV-1a, SplitMix64 and
// xoshiro256**.
TEST(WorldRandom, MatchesItsTestVectorsWhateverOtherKitsDraw) {
  for (const bool has_echo : {false, true}) {
    PuppetGame game(has_echo ? "echo: {}" : "", "{}", 42);
    if (has_echo) {
      EXPECT_EQ(game->call("draw").value,
                std::bit_cast<std::int64_t>(UINT64_C(0x0d0ce99a1fc18c8a)));
    }
    game.act([](WorldRef world) {
      const kh::Random loot = world.random(world.name("loot"));
      EXPECT_EQ(world.random().bits(), UINT64_C(0xc45b60100af067c1));
      EXPECT_EQ(loot.bits(), UINT64_C(0xde01e3f08287c8ae));
      EXPECT_EQ(world.random().bits(), UINT64_C(0x1ff611012b1f2ca3));
      EXPECT_EQ(loot.unit(), 0x1.d330a4d5b6d06p-1);
      EXPECT_EQ(loot.below(1000), 542);
      // Nearly half of all draws are dropped for this bound.
      for (const std::uint64_t expected :
           {UINT64_C(0x06f0ef88e97b651a), UINT64_C(0x5d741d35771e998a),
            UINT64_C(0x7ab767ba8b14723b), UINT64_C(0x38edb02155561624)}) {
        EXPECT_EQ(loot.below((std::uint64_t{1} << 63) + 1), expected);
      }
    });
  }
}

TEST(WorldNames, MatchTheirTestVectorsAndKeepTheirText) {
  PuppetGame().act([](WorldRef world) {
    EXPECT_EQ(world.name("").hash(), 0);
    EXPECT_EQ(world.name("a").hash(), UINT64_C(0xaf63dc4c8601ec8c));
    EXPECT_EQ(world.name("été").hash(), UINT64_C(0x009a8f0e88b51857));
    EXPECT_EQ(world.text(kh::Name::from_hash(UINT64_C(0x009a8f0e88b51857))), "été");
    EXPECT_EQ(world.text(names::pear), "pear");
    EXPECT_EQ(world.text(refusals::declined), "declined");
    EXPECT_EQ(world.suggest(world.name("aple"), std::array{names::apple, names::pear}),
              R"(did you mean "apple"?)");
    const std::array fruit{names::apple, names::pear};
    EXPECT_EQ(world.closest(world.name("aple"), fruit), names::apple);
    EXPECT_EQ(world.closest(world.name("quince"), fruit), std::nullopt);
    EXPECT_EQ(world.near_miss_hint(world.name("paer"), fruit), R"(did you mean "pear"?)");
    EXPECT_EQ(world.near_miss_hint(world.name("quince"), fruit), std::nullopt);
  });
}

TEST(WorldRandom, ARefusalUndoesItsDrawsAndThoseOfWhatItCalled) {
  PuppetGame game;
  game.act([](WorldRef world) { static_cast<void>(world.random().bits()); });
  const StateHash before = game->hash();
  bool is_inner = false;
  game.script.callee = [&](WorldRef world, const kh::Call&) -> kh::Result<> {
    static_cast<void>(world.random().bits());
    static_cast<void>(world.random(world.name(is_inner ? "inner" : "outer")).bits());
    if (std::exchange(is_inner, true)) return {};
    EXPECT_TRUE(world.call(Act{}).ok());
    static_cast<void>(world.random(world.name("inner")).bits());
    return kh::refuse(refusals::declined, "no");
  };
  EXPECT_EQ(game->call("act").refusal, "declined");
  EXPECT_EQ(game->hash(), before);
}

StateHash hash_after(const Cue& cue, const std::string& others = "",
                     const std::string& table = "{}") {
  PuppetGame game(others, table);
  game.act(cue);
  return game->hash();
}

TEST(WorldHash, EveryKindOfStateChangesIt) {
  using In = WorldRef;
  const Entity self = kh::world_entity;
  const std::vector<Cue> changes = {
      [](In) {},
      [](In w) { w.spawn(); },
      [](In w) { w.despawn(w.spawn()); },
      [](In w) { w.spawn({.name = w.name("a")}); },
      [](In w) { w.spawn({.name = w.name("b")}); },
      [&](In w) { w.spawn({.parent = self}); },
      [](In w) { w.spawn(Frozen{}); },
      [&](In w) { w.add(self, Frozen{}); },
      [](In w) { w.spawn(Position{}); },
      [](In w) { w.spawn(Position{1}); },
      [](In w) { w.spawn(Bag{}); },
      [](In w) { w.spawn(Bag{.label = "other"}); },
      [](In w) { w.spawn(Bag{.counts = std::array{0}}); },
      [](In w) { w.spawn(Bag{.counts = std::array{1}}); },
      [](In w) { w.spawn(Bag{.slots = std::array{BagSlotsItem{"a"}}}); },
      [](In w) { w.spawn(Bag{.slots = std::array{BagSlotsItem{"b"}}}); },
      [](In w) { w.spawn(Bag{.extra = 0}); },
      [](In w) { w.spawn(Bag{.extra = false}); },
      [](In w) { w.set(w.path("a"), 1); },
      [](In w) { w.set(w.path("a"), "1"); },
      [](In w) { w.set(w.path("b"), 1); },
      [](In w) { w.set(w.path("world.a"), 1); },
      [](In w) { w.assign<kits::puppet::State::Field::count>(1); },
      [](In w) { w.assign<kits::puppet::State::Field::motto>("a"); },
      [](In w) { static_cast<void>(w.random().bits()); },
      [](In w) { static_cast<void>(w.random(w.name("a")).bits()); },
      [](In w) { w.emit_after(1, Ping{}); },
      [](In w) { w.emit_after(2, Ping{}); },
      [](In w) { w.emit_after(1, Ping{1}); },
      [](In w) { w.emit_after(1, Bell{}); },
      [](In w) { w.emit_after(1, Ping{}, {.period = 1}); },
      [&](In w) { w.emit_after(1, Ping{}, {.owner = self}); },
      [](In w) { w.cancel(w.emit_after(1, Ping{})); },
      [](In w) { w.set_tick_rate(60); },
      [](In w) { make_scene(w, "a"); },
      [](In w) { make_scene(w, "b"); },
      [](In w) { make_scene(w, "a", kh::SceneState::paused); },
      [](In w) { make_scene(w, "a", kh::SceneState::dormant); },
      [](In w) { w.change_scene(w.create_scene(w.name("a")), kh::SceneState::running, false); },
      [](In w) { w.spawn({.scene = make_scene(w, "a")}); },
      [](In w) { w.set_scene(w.spawn({.scene = make_scene(w, "a")}), {}); }};
  std::map<std::uint64_t, std::size_t> seen;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    EXPECT_EQ(seen.emplace(hash_after(changes[index]).whole, index).first->second, index);
  }
  EXPECT_FALSE(seen.contains(PuppetGame("", "{}", 1)->hash().whole));
  PuppetGame stepped;
  stepped->step();
  EXPECT_FALSE(seen.contains(stepped->hash().whole));
}

TEST(WorldHash, IgnoresTheSignOfNaN) {
  const auto store = [](float nan) {
    return hash_after([=](WorldRef world) {
      world.spawn(Position{nan}, Velocity{nan}, Bag{.extra = double{nan}});
      world.set(world.path("a"), double{nan});
    });
  };
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(store(nan), store(std::copysign(nan, -1.0F)));
}

TEST(WorldHash, IgnoresSpellingAndKitsWithNoState) {
  const Cue copy = [](WorldRef world) {
    world.set(world.path("copy"), table_of(world));
    world.despawn(world.spawn(Position{}));
    world.spawn(Bag{.extra = table_of(world)});
  };
  EXPECT_EQ(hash_after(copy, "", "{a: 1, b: 2}"),
            hash_after(copy, "echo: {}, game.engine: {}", "{b: 2.0, 'a': 1}"));
}

TEST(WorldHash, IgnoresWhatWasDoneAndUndone) {
  const Cue roundabout = [](WorldRef world) {
    const Entity entity = world.spawn({.name = world.name("a"), .parent = kh::world_entity},
                                      Bag{.label = "a much longer label"}, Health{});
    world.set(world.path("a.field"), 1);
    world.set(world.path("a.field"), {});
    world.set(world.path("nothing.here"), {});
    world.set_name(entity, {});
    world.set_parent(entity, {});
    world.remove<Health>(entity);
    world.assign<Bag::Field::label>(entity, "");
  };
  EXPECT_EQ(hash_after(roundabout),
            hash_after([](WorldRef world) { world.spawn(Bag{.label = ""}); }));
}

TEST(WorldHash, IsEqualOnEveryTickInTwoWorldsOnTwoThreads) {
  PuppetGame game;
  game.script.system = [](WorldRef world, std::string_view system, const kh::Tick& tick) {
    if (system != "second") return;
    const std::string label = "born" + std::to_string(tick.number);
    world.spawn({.name = world.name(label)}, Velocity{world.random().unit()}, Bag{.label = label});
    world.each<Entity, Position, const Velocity>(
        [&](Entity entity, Position::Ref at, Velocity speed) {
          at.x += static_cast<float>(speed.dx);
          if (world.random().chance(0.05)) world.despawn(entity);
        });
  };
  const GamePtr shared = game.sandbox.open();
  const auto play = [&](std::uint64_t seed) {
    Session session(shared, {.seed = seed});
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < 300; ++tick) {
      session.step();
      hashes.push_back(session.hash().sections.at("puppet"));
      hashes.push_back(session.hash().whole);
    }
    return hashes;
  };
  std::vector<std::uint64_t> theirs;
  std::thread other([&] { theirs = play(7); });
  const std::vector<std::uint64_t> ours = play(7);
  other.join();
  EXPECT_EQ(ours, theirs);
  EXPECT_NE(ours.front(), play(8).front());
}

}  // namespace
}  // namespace kithost::test
