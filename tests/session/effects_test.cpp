#include <gmock/gmock.h>

#include "runtime/command.hpp"
#include "support/sandbox.hpp"

namespace kithost::test {
namespace {

TEST(Stepper, ListsEffectsAndActsOnNone) {
  const Sandbox box;
  const GamePtr game = box.open();
  Stepper stepper(nullptr);
  stepper.start(game, 0);
  stepper.step();
  stepper.take_effects();
  for (const char* verb : {"save_game", "new_game"}) {
    Command command{.verb = verb};
    Diagnostics faults;
    stepper.apply(*check_command(project_of(*game), command, faults), command);
  }
  const std::vector<Effect> effects = stepper.take_effects();
  ASSERT_EQ(effects.size(), 2);
  EXPECT_EQ(effects[0].slot, "quick");
  EXPECT_EQ(effects[1].kind, Effect::Kind::new_game);
  EXPECT_EQ(stepper.tick(), 1);
  EXPECT_FALSE(exists(box.folder() / "saved"));
}

TEST(Session, BeginsANewGameHoweverAssetsAreLoaded) {
  const Sandbox box;
  for (const auto loading : {AssetLoading::at_once, AssetLoading::paced, AssetLoading::reported}) {
    Session session = box.start({.asset_loading = loading});
    session.step(5);
    session.call("new_game");
    EXPECT_EQ(session.tick(), 0);
  }
}

TEST(Session, SaysWhyItsWorldWasReplaced) {
  const Sandbox box("{game.engine: {}}");
  box.write("content/archetypes/box.yaml", "{}");
  Session session = box.start({.rewind_budget = 1 << 20});
  const auto reason_for = [&](const std::function<void()>& change) {
    const std::uint64_t epoch = session.stepper().epoch();
    change();
    return session.stepper().replaced_since(epoch);
  };
  const auto edit = [&] {
    session.call("patch_data", yaml("{target: archetype/box, merge: {tags: [big]}}"));
  };
  EXPECT_EQ(reason_for([&] { session.step(2); }), std::nullopt);
  EXPECT_EQ(reason_for([&] { session.rewind(1); }), Replacement::rewind);
  EXPECT_EQ(reason_for(edit), Replacement::content_edit);
  EXPECT_EQ(reason_for([&] { reload_files(session); }), Replacement::reload);
  EXPECT_EQ(reason_for([&] { session.restore(session.snapshot()); }), Replacement::restore);
  EXPECT_EQ(reason_for([&] { session.load(session.save()); }), Replacement::load);
  // An edit must not hide that the senders have to be told of again.
  EXPECT_EQ(reason_for([&] { session.call("new_game"), edit(); }), Replacement::new_game);
}

}  // namespace
}  // namespace kithost::test
