#include "support/puppet.hpp"

namespace kithost::test {
namespace {

using kh::Entity;
using kh::SceneState;
using Healthy = kh::With<Health>;

TEST(SceneFlow, KitsEnterInOrderAndExitInReverse) {
  PuppetGame game("echo: {}");
  Entity hall;
  game.act([&](WorldRef world) { hall = world.create_scene(world.name("hall")); });
  game.heard();
  game.act([&](WorldRef world) {
    for (const SceneState state :
         {SceneState::paused, SceneState::running, SceneState::dormant, SceneState::dormant}) {
      world.change_scene(hall, state);
    }
    world.log("asked");
  });
  EXPECT_EQ(game.heard(), (Lines{"puppet@0: asked", "puppet@0: enter hall", "echo@0: enter",
                                 "echo@0: exit", "puppet@0: exit hall"}));
}

TEST(SceneFlow, AChangeWaitsForTheEndOfTheTick) {
  PuppetGame game;
  game.script.system = [](WorldRef world, std::string_view system, const kh::Tick&) {
    if (system == "early") make_scene(world, "hall");
    EXPECT_EQ(world.scene_info(world.scene(world.name("hall")))->state, SceneState::dormant);
    EXPECT_TRUE(world.scene_stack().empty());
  };
  game->step();
  EXPECT_EQ(game.heard(), Lines{"puppet@1: enter hall"});
}

TEST(SceneFlow, LoadedScenesStackInTheOrderOfEntry) {
  PuppetGame game;
  game.act([](WorldRef world) {
    const Entity back = make_scene(world, "back");
    const Entity yard = make_scene(world, "yard");
    make_scene(world, "attic");
    make_scene(world, "cellar", SceneState::dormant);
    world.change_scene(yard, SceneState::paused, false);
    world.change_scene(back, SceneState::dormant);
    world.change_scene(back, SceneState::running);
  });
  EXPECT_EQ(describe_scenes(game->world()), yaml(R"([{id: yard, visible: false, paused: true},
      {id: attic, visible: true, paused: false}, {id: back, visible: true, paused: false}])"));
}

TEST(SceneFlow, BadIdsStatesAndHandlesAreMisuse) {
  PuppetGame().act([](WorldRef world) {
    const Entity hall = make_scene(world, "hall");
    for (const char* id : {"hall", "a.b", "a/b", ""}) {
      EXPECT_TRUE(is_misuse([&] { return make_scene(world, id); })) << id;
    }
    const Entity inside = world.spawn({.scene = hall});
    EXPECT_FALSE(world.scene_info(inside));
    EXPECT_TRUE(is_misuse([&] { world.change_scene(inside, SceneState::running); }));
    EXPECT_TRUE(is_misuse([&] { world.change_scene(hall, SceneState{4}); }));
    EXPECT_TRUE(is_misuse([&] { return world.despawn(hall); }));
    EXPECT_TRUE(is_misuse([&] { world.set_scene(hall, {}); }));
  });
}

TEST(SceneFlow, ScenesThatKeepReenteringStopTheWorld) {
  PuppetGame game;
  game.script.scene_enter = [](WorldRef world, Entity scene) {
    world.change_scene(scene, SceneState::dormant);
    world.change_scene(scene, SceneState::running);
  };
  const std::string failure =
      failure_of([&] { game.act([](WorldRef world) { make_scene(world, "hall"); }); });
  EXPECT_THAT(failure, HasSubstr("scene-loop: "));
  EXPECT_THAT(failure, HasSubstr("\"hall\""));
}

TEST(SceneEntities, PausedAndDormantOnesAreVisitedOnlyOnRequest) {
  PuppetGame game;
  Entity own;
  Entity running;
  Entity paused;
  Entity dormant;
  game.act([&](WorldRef world) {
    own = world.spawn(Health{});
    running = world.spawn({.scene = make_scene(world, "a")}, Health{});
    paused = world.spawn({.scene = make_scene(world, "b", SceneState::paused)}, Health{});
    dormant = world.spawn({.scene = make_scene(world, "c")}, Health{3});
    world.change_scene(world.scene_of(dormant), SceneState::dormant);
  });
  game.act([&](WorldRef world) {
    EXPECT_EQ(matching<Healthy>(world), (Entities{own, running}));
    EXPECT_EQ(matching<Healthy>(world, {.paused = true}), (Entities{own, running, paused}));
    EXPECT_EQ(matching<Healthy>(world, {.dormant = true}), (Entities{own, running, dormant}));
    EXPECT_EQ(matching<Healthy>(world, {.scene = world.scene_of(dormant)}), Entities{dormant});
    EXPECT_EQ(world.get<Health>(dormant).points, 3);
    world.change_scene(world.scene_of(dormant), SceneState::running);
  });
  game.act([&](WorldRef world) {
    EXPECT_EQ(matching<Healthy>(world), (Entities{own, running, dormant}));
  });
}

TEST(SceneEntities, DieWithADiscardedSceneWhoseIdIsThenFree) {
  PuppetGame game;
  Entity hall;
  Entity leaver;
  game.act([&](WorldRef world) {
    hall = make_scene(world, "hall");
    const Entity door = world.spawn({.name = world.name("door"), .scene = hall}, Bag{});
    world.set_parent(world.spawn(), door);
    world.add<Health>(hall);
    world.emit_after(1, Bell{}, {.owner = hall});
    leaver = world.spawn({.scene = hall}, Health{});
    world.set_scene(leaver, {});
    world.change_scene(hall, SceneState::discarded);
    world.change_scene(hall, SceneState::running);
  });
  game->step(2);
  EXPECT_EQ(game.heard(), (Lines{"puppet@0: enter hall", "puppet@0: exit hall"}));
  game.act([&](WorldRef world) {
    EXPECT_EQ(matching<>(world, kh::everywhere), (Entities{kh::world_entity, leaver}));
    EXPECT_FALSE(world.scene(world.name("hall")) || world.entity("door"));
    const Entity again = make_scene(world, "hall");
    EXPECT_NE(again, hall);
    const Entity door = world.spawn({.name = world.name("door"), .scene = again}, Health{});
    EXPECT_EQ(matching<Healthy>(world, kh::everywhere), (Entities{leaver, door}));
  });
}

TEST(SceneEntities, MoveWithTheirDescendantsUnlessANameWouldClash) {
  PuppetGame().act([](WorldRef world) {
    const Entity hall = make_scene(world, "hall");
    const Entity yard = make_scene(world, "yard");
    const Entity cart = world.spawn({.scene = hall}, Bag{.label = "hay"});
    const Entity wheel = world.spawn({.name = world.name("wheel"), .parent = cart});
    const Entity spare = world.spawn({.name = world.name("wheel"), .scene = yard});
    EXPECT_TRUE(is_misuse([&] { world.set_scene(cart, yard); }));
    EXPECT_EQ(world.scene_of(cart), hall);
    EXPECT_EQ(world.entity("hall/wheel"), wheel);
    world.despawn(spare);
    world.set_scene(cart, yard);
    EXPECT_EQ(world.entity("yard/wheel"), wheel);
    EXPECT_FALSE(world.entity("hall/wheel"));
    EXPECT_EQ(world.get<Bag>(cart).label.view(), "hay");
  });
}

TEST(SceneEntities, ABareNameIsSoughtInTheWorldThenDownTheStackThenInOneDormantScene) {
  PuppetGame game;
  Entities doors;
  game.act([&](WorldRef world) {
    const Entity low = make_scene(world, "low");
    const Entity high = make_scene(world, "high", SceneState::paused);
    for (const Entity scene : {Entity(), high, low, world.create_scene(world.name("a")),
                               world.create_scene(world.name("b"))}) {
      doors.push_back(world.spawn({.name = world.name("door"), .scene = scene}));
    }
  });
  game.act([&](WorldRef world) {
    Entities found;
    for (const Entity door : doors) {
      found.push_back(world.entity("door"));
      world.despawn(door);
    }
    EXPECT_EQ(found, (Entities{doors[0], doors[1], doors[2], Entity(), doors[4]}));
  });
}

TEST(SceneEntities, ASceneMayBeMadeAndFilledDuringAQuery) {
  PuppetGame game;
  Entities all;
  game.act([&](WorldRef world) {
    all = {world.spawn(Health{})};
    world.each<Healthy>([&] {
      const Entity hall = make_scene(world, "hall");
      all.push_back(world.spawn({.scene = hall}, Health{}));
      world.set_scene(all[0], hall);
      EXPECT_FALSE(world.scene_of(all[0]));
    });
  });
  game.act(
      [&](WorldRef world) { EXPECT_EQ(matching<Healthy>(world), (Entities{all[1], all[0]})); });
}

}  // namespace
}  // namespace kithost::test
