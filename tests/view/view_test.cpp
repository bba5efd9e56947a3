#include "view/view.hpp"

#include <random>

#include "runtime/world.hpp"
#include "session/assets.hpp"
#include "session/replay.hpp"
#include "support/puppet.hpp"

namespace kithost::test {
namespace {

/// Applies changes as a client does.
void apply(Value& state, const Value& changes) {
  for (const Value& change : changes.items()) {
    const auto path = change.items()[0].items();
    Value* parent = &state;
    for (const Value& step : path.first(path.size() - 1)) {
      parent = step.is_text() ? parent->find(step.as_text()) : &parent->items()[step.as_integer()];
      ASSERT_NE(parent, nullptr) << change;
    }
    if (change.items().size() == 1) {
      ASSERT_TRUE(parent->erase(path.back().as_text())) << change;
    } else if (path.back().is_text()) {
      parent->set(path.back().as_text(), change.items()[1]);
    } else {
      parent->items()[path.back().as_integer()] = change.items()[1];
    }
  }
}

TEST(Changes, TurnOneValueIntoTheOtherAndNameOnlyWhatDiffers) {
  const Value before = yaml("{a: {b: 1, c: 2}, list: [1, 2, 3], short: [1], gone: 1, none: 1}");
  const Value after =
      yaml("{a: {b: 1, c: 3}, list: [1, 5, 3], short: [1, 2], new: {}, none: null}");
  Value changes = Value::list();
  add_changes(before, after, changes);
  EXPECT_EQ(changes, yaml("[[[gone]], [[a, c], 3], [[list, 1], 5], [[new], {}], [[none], null],"
                          " [[short], [1, 2]]]"));
  Value state = before;
  apply(state, changes);
  EXPECT_EQ(state, after);
}

/// Changes one thing, in one of the ways that a kit has.
void change_at_random(WorldRef world, std::mt19937& random) {
  const Entities all = matching<kh::With<Position>>(world, kh::everywhere);
  const auto number = static_cast<float>(random() % 1000);
  const std::string word = "w" + std::to_string(random());
  if (all.size() < 40) {
    Entities made(40);
    return world.spawn_many({.scene = world.scene(world.name("hall"))}, made, Position{number});
  }
  const kh::Entity one = all[random() % all.size()];
  switch (random() % 11) {
    case 0: world.edit<Position>(one).x = number; break;
    case 1: world.assign<Position::Field::y>(one, number); break;
    case 2: world.add(one, Position{number, number}); break;
    case 3:
      world.each<kh::Entity, Position::Field::x>([&](kh::Entity entity, float& x) {
        if (entity == one) x = number;
      });
      break;
    case 4: world.despawn(one); break;
    case 5:  // The new entity takes the very row of the old.
      world.despawn(world.spawn(Position{number}));
      world.despawn(all.back());
      world.spawn(Position{number});
      break;
    case 6:
      if (!world.has<Bag>(one)) world.add<Bag>(one);
      world.assign<Bag::Field::label>(one, word);
      break;
    case 7: world.remove<Position>(one); break;
    case 8: world.set_name(one, world.name(word)); break;
    case 9: world.set_scene(one, world.scene(world.name("hall"))); break;
    default:
      if (const kh::Entity hall = world.scene(world.name("hall"))) {
        const bool is_visible = random() % 2 == 0;
        world.change_scene(hall,
                           random() % 4 == 0 ? kh::SceneState::discarded : kh::SceneState::paused,
                           is_visible);
      } else {
        make_scene(world, "hall");
      }
  }
}

TEST(Changes, ReachEveryViewHoweverAKitWrites) {
  PuppetGame game;
  std::mt19937 random(1);
  // The second looks seldom, so that many changes fall between its updates.
  std::array views = {View(*game), View(*game)};
  std::array<Value, 2> copies;
  for (int round = 0; round < 400; ++round) {
    game.act([&](WorldRef world) { change_at_random(world, random); });
    View fresh(*game);
    fresh.update();
    for (std::size_t which = 0; which < (round % 20 == 0 ? 2U : 1U); ++which) {
      const View::Update update = views[which].update();
      ASSERT_EQ(update.is_whole, round == 0);
      if (update.is_whole) copies[which] = views[which].whole();
      apply(copies[which], update.changes);
      ASSERT_EQ(copies[which], fresh.whole()) << "round " << round;
    }
  }
  EXPECT_FALSE(copies[0]["things"].members().empty());
}

/// A game with a kit that is only data, and that the host has never heard of.
class Viewing : public testing::Test {
 protected:
  Viewing() {
    box.write("kits/boats/kit.yaml", R"(
id: boats
version: 1.0.0
requires: {game.engine: "*"}
content: {hull: {folder: hulls}}
components:
  boat:
    fields: {hull: {type: name, refersTo: hull}, damage: i32, sunk: bool, secret: i32}
    shows:
      tint: hull
      sprite: "hull.looks.{damage}.spriteRef"
      ground: "hull.decks.{instance.layer}.spriteRef"
      badge: {if: sunk, then: {value: flag}}
events: {horn: {fields: {sound: name}, shows: sound}, whisper: {}}
)");
    box.write(
        "content/hulls/oak.yaml",
        "{looks: [{spriteRef: whole}, {spriteRef: holed}], decks: [{id: top, spriteRef: planks}]}");
    box.write("content/archetypes/raft.yaml", "components: {boat: {hull: oak}}");
    box.write("content/world.yaml", "instances: [{id: player, at: [0, 0]}]");
    box.write("content/scenes/bay.yaml",
              "instances: [{id: ark, archetype: raft, at: [1, 2], layer: top}]");
    box.write("content/scenes/dock.yaml", "{stopsTime: true, instances: [{id: post, at: [5, 5]}]}");
  }

  static Value thing_named(const Value& state, std::string_view name) {
    for (const Member& thing : state["things"].members()) {
      if (thing.value["name"].as_text() == name) return thing.value;
    }
    return {};
  }

  Sandbox box{"{boats: {}, game.engine: {config: {sceneFlow: {order: [bay, dock]}}}}"};
};

TEST_F(Viewing, AStrangersComponentIsShownAsItsManifestSays) {
  Session world = box.start();
  View view(world);
  EXPECT_TRUE(view.update().is_whole);
  EXPECT_EQ(thing_named(view.whole(), "ark"),
            yaml("{name: ark, scene: bay, x: 1, y: 2, yaw: 0, layer: top, visible: true, tint: oak,"
                 " sprite: whole, ground: planks}"));
  EXPECT_EQ(thing_named(view.whole(), "post"), Value());
  EXPECT_EQ(view.whole()["stage"]["level"], "bay");

  world.set("ark.boat.secret", 7);
  world.step();
  EXPECT_EQ(view.update().changes, Value::list());
  world.set("ark.boat.damage", 1);
  world.set("ark.boat.sunk", true);
  EXPECT_EQ(view.update().changes.items().size(), 2);
  EXPECT_EQ(thing_named(view.whole(), "ark")["sprite"], "holed");
  EXPECT_EQ(thing_named(view.whole(), "ark")["badge"], "flag");
}

TEST_F(Viewing, ChangesKeepACopyEqualToTheWholeAndLeaveTheWorldAlone) {
  Session world = box.start();
  Session unseen = box.start();
  View view(world);
  view.update();
  Value copy = view.whole();
  for (const char* line :
       {"[spawn, {archetype: raft, id: a, at: [3, 3]}]", "[despawn, a]",
        "[spawn, {archetype: raft, id: b}]", "[push_scene, dock]",
        "[teleport, {target: b, place: dock/post}]", "[hide, ark]", "[pop_scene, {}]",
        "[set_component, {component: boat, target: ark, remove: true}]", "[next_scene, {}]"}) {
    const Value command = yaml(line);
    for (Session* each : {&world, &unseen}) {
      ASSERT_FALSE(
          each->call(std::string(command.items()[0].as_text()), command.items()[1]).refused())
          << line;
    }
    const View::Update update = view.update();
    EXPECT_FALSE(update.is_whole || update.changes.items().empty()) << line;
    apply(copy, update.changes);
    View fresh(world);
    fresh.update();
    EXPECT_EQ(copy, fresh.whole()) << line;
  }
  EXPECT_EQ(world.hash().whole, unseen.hash().whole);
}

TEST_F(Viewing, OnlyShownEventsComeAndAReplacedWorldIsWholeAgain) {
  Session world = box.start();
  const SaveData save = world.save();
  View view(world);
  view.update();
  const auto sound_the_horn = [&] {
    world.call("emit", yaml("{event: horn, sound: toot}"));
    world.call("emit", "whisper");
    EXPECT_EQ(view.update().events,
              yaml("[{role: sound, name: horn, tick: 0, data: {sound: toot}}]"));
  };
  sound_the_horn();
  world.load(save);
  EXPECT_TRUE(view.update().is_whole);
  sound_the_horn();
  world.call("patch_data", yaml("{target: hull/oak, merge: {looks: [{spriteRef: gilded}]}}"));
  EXPECT_TRUE(view.update().is_whole);
  EXPECT_EQ(thing_named(view.whole(), "ark")["sprite"], "gilded");
  sound_the_horn();
}

TEST_F(Viewing, ASendersActorIsTheEntityOfItsName) {
  box.write("content/scripts/join.yaml",
            "rules: [{when: sender-joined, then: {spawn: {archetype: raft, id: =event.sender}}}]");
  Session world = box.start();
  View view(world);
  world.call("connect_sender", "guest");
  view.update();
  EXPECT_EQ((*view.personal("guest"))["you"]["name"], "guest");
  EXPECT_EQ((*view.personal("stranger"))["you"]["name"], "player");
  EXPECT_EQ(view.personal("stranger"), view.personal("another"));

  Value actor;
  world.watch({{"interact"}, [&](const Event& event) { actor = event.data["actor"]; }});
  world.call({.verb = "interact", .args = "ark", .from_player = true, .sender = "guest"});
  EXPECT_EQ(actor, "guest");
}

TEST_F(Viewing, ASceneStopsRealTimeAndANewGameBeginsAgain) {
  Session world = box.start();
  const std::uint64_t first = world.hash().whole;
  const auto tenth = std::chrono::milliseconds(100);
  EXPECT_EQ(world.pace(tenth).ticks, 3);
  world.call("push_scene", "dock");
  EXPECT_EQ(world.pace(tenth).ticks, 0);
  world.step(5);
  world.call("new_game");
  EXPECT_EQ(world.hash().whole, first);
  EXPECT_EQ(world.pace(tenth).ticks, 3);
}

TEST_F(Viewing, PacedLoadingTakesTicksCanBeHeldAndReplays) {
  box.write("content/assets/film.webm", std::string(std::size_t{9} << 20, 'x'));
  box.write("content/scenes/dock.yaml", "background: film");
  Session world = box.start({.record = RecordOptions{}, .asset_loading = AssetLoading::paced});
  View view(world);
  world.assets().hold(true);
  world.call("next_scene");
  world.step(3);
  view.update();
  EXPECT_EQ(view.whole()["loading"], yaml("{scene: dock, assets: [film.webm]}"));
  world.assets().hold(false);
  world.step(2);
  EXPECT_EQ(world.world().state.loading.scene, "dock");
  world.step();
  view.update();
  EXPECT_EQ(view.whole()["stage"]["scenes"]["dock"]["background"], yaml("{video: film}"));

  world.save_recording(box.folder() / "a.replay");
  Diagnostics faults;
  Replay replayed = replay(world.game(), SaveData::read(box.folder() / "a.replay"), faults);
  EXPECT_EQ(codes_of(faults), Lines());
  EXPECT_EQ(replayed.session->hash().whole, world.hash().whole);
}

TEST_F(Viewing, ASlipInShowsIsFound) {
  box.write("kits/boats/kit.yaml", R"(
id: boats
version: 1.0.0
components: {boat: {fields: {hull: name}, shows: {a: hul, b: "hull.{x", c: {iff: hull}}}}
shows: {things: {query: nothing}}
)");
  EXPECT_THAT(codes_of(box.check()),
              testing::IsSupersetOf(
                  {"unknown-field", "bad-path", "unknown-key", "duplicate-name", "unknown-verb"}));
}

}  // namespace
}  // namespace kithost::test
