// Events, hooks, verbs and services.

#include <limits>

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

using kh::Entity;

TEST(BusEvents, ComeInOrderAfterTheCommandWithEachRunAsOneBatch) {
  PuppetGame game("echo: {}");
  game.script.pong = [](WorldRef world, const Pong&) { world.emit(Ping{5}); };
  game.act([&](WorldRef world) {
    game.heard();
    world.emit(Ping{1});
    world.emit(Ping{2});
    world.emit(Pong{3});
    world.emit(Bell{});
    world.emit(Bell{});
    world.emit(Ping{4});
    world.log("done");
  });
  EXPECT_EQ(game.heard(),
            (Lines{"puppet@0: done", "puppet@0: ping 1 2", "echo@0: ping 1", "echo@0: ping 2",
                   "puppet@0: pong 3 at 7", "puppet@0: bell", "puppet@0: bell", "puppet@0: ping 4",
                   "echo@0: ping 4", "puppet@0: ping 5", "echo@0: ping 5"}));
}

TEST(BusEvents, CarryCopiesOfTextAndListsAndDefaultsForAMissingTail) {
  PuppetGame game;
  game.act([](WorldRef world) {
    std::string words = "hello";
    std::vector<int> numbers = {1, 2};
    world.emit(Note{words, numbers});
    words[0] = 'j';
    numbers[0] = 9;
    const Pong pong{3, -1};
    world.api().events->emit(world.api().context, Pong::Meta::id, &pong, sizeof pong.number);
  });
  EXPECT_EQ(game.heard(), (Lines{"puppet@0: note hello 1 2", "puppet@0: pong 3 at 7"}));
}

TEST(BusEvents, SurviveTheQueueGrowingWhileTheyAreDelivered) {
  constexpr int count = 5000;
  PuppetGame game;
  int next = 0;
  game.script.ping = [](WorldRef world, const Ping& ping) {
    world.emit(Pong{ping.number});
    world.emit(Bell{});
  };
  game.script.pong = [&](WorldRef, const Pong& pong) { next += pong.number == next ? 1 : 0; };
  game.act([](WorldRef world) {
    for (int number = 0; number < count; ++number) world.emit(Ping{number});
  });
  EXPECT_EQ(next, count);
  EXPECT_EQ(game.heard().size(), 1 + 2 * count);
}

TEST(BusEvents, TellOfLivesAndComponentsWithChildrenDyingFirst) {
  PuppetGame game("echo: {}");
  Entity parent;
  Entity child;
  game.act([&](WorldRef world) {
    game.heard();
    parent = world.spawn(Velocity{});
    child = world.spawn({.parent = parent});
    world.add<Position>(child);
    world.add(child, Position{1, 1});
    world.remove<Position>(child);
    world.despawn(parent);
  });
  const auto line = [](const std::string& what, Entity entity) {
    return "echo@0: " + what + " " + std::to_string(entity.handle());
  };
  EXPECT_EQ(game.heard(),
            (Lines{line("spawned", parent), line("placed", parent), line("spawned", child),
                   line("placed", child), line("unplaced", child), line("despawned", child),
                   line("unplaced", parent), line("despawned", parent)}));
}

TEST(BusEvents, ACascadeMayBeDeepButALoopIsShown) {
  PuppetGame game;
  game.script.ping = [](WorldRef world, const Ping& ping) {
    if (ping.number != 0) world.emit(Pong{ping.number - 1});
  };
  game.script.pong = [](WorldRef world, const Pong& pong) {
    if (pong.number != 0) world.emit(Ping{pong.number - 1});
  };
  game.act([](WorldRef world) { world.emit(Ping{63}); });
  EXPECT_EQ(game.heard().size(), 64);
  const std::string failure =
      failure_of([&] { game.act([](WorldRef world) { world.emit(Ping{64}); }); });
  EXPECT_THAT(failure, HasSubstr("event-loop: "));
  EXPECT_THAT(failure, HasSubstr("ping -> [puppet] -> pong -> [puppet] -> ping"));
  EXPECT_TRUE(game->is_stopped());
}

TEST(BusEvents, WatchingChangesNothing) {
  PuppetGame watched;
  PuppetGame unwatched;
  Lines seen;
  const auto number =
      watched->watch({{"ping"}, [&](const Event& event) {
                        seen.push_back(event.kit + "." + event.name + "@" +
                                       std::to_string(event.tick) + to_json(event.data["number"]));
                      }});
  for (PuppetGame* game : {&watched, &unwatched}) {
    game->script.ping = [](WorldRef world, const Ping&) {
      world.spawn(Velocity{world.random().unit()});
    };
    (*game)->step(2);
    game->act([](WorldRef world) {
      world.emit(Ping{-1});
      world.emit(Ping{-2});
      world.emit(Bell{});
    });
  }
  EXPECT_EQ(watched->hash(), unwatched->hash());
  EXPECT_EQ(watched.heard(), unwatched.heard());
  watched->stepper().unwatch(number);
  watched.act([](WorldRef world) { world.emit(Ping{-3}); });
  EXPECT_EQ(seen, (Lines{"puppet.ping@2-1", "puppet.ping@2-2"}));
}

template <int Digit>
kh_status append_digit(void* /*user*/, kh_context* /*context*/, const kh_call* call) {
  int& price = static_cast<BeforeTrade*>(call->args)->price;
  price = price * 10 + Digit;
  return KH_OK;
}

void handle_trade(WorldRef world, int priority, std::uint32_t origin, kh_callee handler) {
  handle(world, "before-trade", handler, priority, origin);
}

TEST(BusHooks, RunByPriorityThenOriginThenKit) {
  PuppetGame game("echo: {}");
  game.script.setup = [](WorldRef world) {
    handle_trade(world, std::numeric_limits<int>::min(), KH_ORIGIN_GAME, append_digit<5>);
    handle_trade(world, 0, KH_ORIGIN_PLUGIN, append_digit<4>);
    handle_trade(world, 0, KH_ORIGIN_GAME, append_digit<3>);
    handle_trade(world, 1, KH_ORIGIN_PLUGIN, append_digit<1>);
  };
  game.script.trade = [](WorldRef, BeforeTrade& trade) -> kh::Result<> {
    trade.price = trade.price * 10 + 2;
    return {};
  };
  game.act([](WorldRef world) {
    BeforeTrade trade{};
    EXPECT_TRUE(world.ask(trade).ok());
    EXPECT_EQ(trade.price, 129345);
  });
}

TEST(BusHooks, ChangeMutableFieldsAndEmitButWriteNothingElse) {
  PuppetGame game;
  game.script.setup = [](WorldRef world) {
    handle_trade(world, 1, KH_ORIGIN_GAME,
                 [](void*, kh_context*, const kh_call* call) -> kh_status {
                   *static_cast<int*>(call->args) = -1;
                   return KH_OK;
                 });
  };
  game.script.trade = [](WorldRef world, BeforeTrade& trade) -> kh::Result<> {
    EXPECT_EQ(trade.item, 4);
    EXPECT_TRUE(is_misuse([&] { world.change<BeforeTrade::Field::item>(1); }));
    EXPECT_TRUE(is_misuse([&] { return world.spawn(); }));
    EXPECT_TRUE(is_misuse([&] { return world.call(Act{}); }));
    world.change<BeforeTrade::Field::remark>(trade.remark.string() + ", and a longer remark");
    world.emit(Bell{});
    return {};
  };
  game.act([](WorldRef world) {
    BeforeTrade trade{4, 5, "cheap"};
    EXPECT_TRUE(world.ask(trade).ok());
    EXPECT_EQ(trade.remark.view(), "cheap, and a longer remark");
    EXPECT_TRUE(world.alive(world.spawn()));
  });
  EXPECT_EQ(game.heard(), Lines{"puppet@0: bell"});
}

TEST(BusHooks, ACancelSkipsTheRestAndKeepsTheFields) {
  PuppetGame game;
  game.script.setup = [](WorldRef world) {
    handle_trade(world, 1, KH_ORIGIN_GAME, append_digit<1>);
    handle_trade(world, -1, KH_ORIGIN_GAME,
                 [](void*, kh_context*, const kh_call*) -> kh_status { return KH_FAILED; });
  };
  game.script.trade = [](WorldRef, BeforeTrade&) {
    return kh::refuse(refusals::declined, "too dear");
  };
  game.act([](WorldRef world) {
    BeforeTrade trade{.price = 5};
    const kh::Refusal refusal = world.ask(trade).refusal();
    EXPECT_EQ(refusal.code, refusals::declined);
    EXPECT_EQ(refusal.message, "too dear");
    EXPECT_EQ(trade.price, 5);
  });
}

void spawn_cast(WorldRef world) {
  for (const char* name : {"player", "chest", "guard"}) world.spawn({.name = world.name(name)});
}

TEST(BusVerbs, FillInDefaultsStandInsAndThePrimaryArgument) {
  PuppetGame game;
  game.script.start = spawn_cast;
  EXPECT_EQ(game->call(Command{.verb = "give", .args = "pear", .self = "chest"}).value,
            yaml("{item: pear, count: 1, to: player, from: chest, counted: false}"));
  EXPECT_EQ(game->call(Command{.verb = "puppet.give",
                               .args = yaml("{item: apple, count: 1, from: player}"),
                               .actor = "guard"})
                .value,
            yaml("{item: apple, count: 1, to: guard, from: player, counted: true}"));
  EXPECT_EQ(game->call("give", "pear").refusal, "invalid-argument");
  EXPECT_EQ(game->call("give", yaml("{item: pear, from: ghost}")).refusal, "invalid-argument");
  EXPECT_THAT(failure_of([&] { game->call("giv"); }), HasSubstr("unknown-verb: "));
  EXPECT_THAT(failure_of([&] { game->call("give"); }), HasSubstr("missing-key: "));
  EXPECT_THAT(failure_of([&] { game->call("give", yaml("{item: pear, count: 10}")); }),
              HasSubstr("out-of-range: "));
}

TEST(BusVerbs, AKitsArgumentsAreHeldToTheSchemaToo) {
  PuppetGame game;
  game.script.start = spawn_cast;
  game.act([](WorldRef world) {
    const Entity dead = world.spawn();
    world.despawn(dead);
    const kh::Call as{.self = kh::world_entity};
    EXPECT_TRUE(world.call(Give{.item = names::pear}, as).ok());
    const std::vector<Give> bad = {
        {.item = world.name("plum")},
        {.item = names::pear, .count = 0},
        {.item = names::pear, .weight = 0.5},
        {.item = names::pear, .weight = std::numeric_limits<double>::quiet_NaN()},
        {.item = names::pear, .to = dead}};
    for (const Give& give : bad) {
      const auto result = world.call(give, as);
      EXPECT_TRUE(result.refused() && result.refusal().code.is("invalid-argument"))
          << &give - bad.data();
    }
  });
}

TEST(BusVerbs, KnowTheirCallerAndHandOnSelfAndActor) {
  PuppetGame game;
  game.script.start = spawn_cast;
  game.script.callee = [](WorldRef world, const kh::Call& call) -> kh::Result<> {
    EXPECT_EQ(call.origin, kh::Origin::tool);
    EXPECT_TRUE(call.sender.is("editor"));
    const GiveResult inner = *world.call(Give{.item = names::pear});
    EXPECT_EQ(inner.from, world.entity("chest"));
    EXPECT_EQ(inner.to, world.entity("guard"));
    world.emit(Bell{});
    return kh::refuse(refusals::declined, "not today");
  };
  const CommandResult result =
      game->call(Command{.verb = "act", .sender = "editor", .self = "chest", .actor = "guard"});
  EXPECT_EQ(result.refusal, "declined");
  EXPECT_EQ(result.message, "not today");
  EXPECT_EQ(game.heard(), Lines{"puppet@0: bell"});
}

TEST(BusVerbs, APlayerMayCallOnlyWhatIsMarked) {
  PuppetGame game;
  game.script.start = spawn_cast;
  EXPECT_EQ(game->call(Command{.verb = "act", .from_player = true}).refusal, "not-for-players");
  EXPECT_EQ(
      game->call(Command{.verb = "give", .args = "pear", .from_player = true, .self = "chest"})
          .refusal,
      "");
}

TEST(BusVerbs, AConditionMayEmitAndDrawButAQueryLeavesNoTrace) {
  PuppetGame game;
  const Cue meddle = [](WorldRef world) {
    EXPECT_TRUE(is_misuse([&] { return world.spawn(); }));
    EXPECT_TRUE(is_misuse([&] { return world.call(Act{}); }));
    static_cast<void>(world.random().bits());
    world.emit(Ping{9});
  };
  const StateHash before = game->hash();
  game.act(meddle, "peek");
  EXPECT_EQ(game->hash(), before);
  EXPECT_EQ(game.heard(), Lines{});
  game.act(meddle, "judge");
  EXPECT_NE(game->hash(), before);
  EXPECT_EQ(game.heard(), Lines{"puppet@0: ping 9"});
  EXPECT_EQ(game->call("judge").value, true);
}

TEST(BusVerbs, AQuerysEventsAreCutFromTheMiddleOfARun) {
  PuppetGame game;
  game.script.callee = [](WorldRef world, const kh::Call&) -> kh::Result<> {
    for (int i = 0; i < 2000; ++i) i % 2 == 0 ? world.emit(Ping{9}) : world.emit(Bell{});
    return {};
  };
  game.script.start = [](WorldRef world) {
    world.emit(Ping{1});
    EXPECT_EQ(world.call(Peek{})->view(), "a text too long to lie inside its string");
    world.emit(Ping{2});
  };
  game->step(0);
  EXPECT_EQ(game.heard(), Lines{"puppet@0: ping 1 2"});
}

TEST(BusVerbs, RecursionEndsAtItsLimit) {
  PuppetGame game;
  int depth = 0;
  game.script.callee = [&](WorldRef world, const kh::Call&) {
    ++depth;
    return world.call(Act{});
  };
  EXPECT_THAT(failure_of([&] { game->call("act"); }), HasSubstr("nested 64 deep at puppet.act"));
  EXPECT_EQ(depth, 64);
}

TEST(BusServices, ServeAnotherKitWithTheirCallersRights) {
  PuppetGame game("echo: {}");
  bool could_write = false;
  game.script.callee = [&](WorldRef world, const kh::Call&) -> kh::Result<> {
    could_write = !is_misuse([&] { return world.spawn(); });
    return {};
  };
  EXPECT_EQ(game->call("double_up", 21).value, 42);
  EXPECT_TRUE(could_write);

  game.script.trade = [](WorldRef world, BeforeTrade& trade) -> kh::Result<> {
    trade.price = *world.call(SumsTwice{2});
    return {};
  };
  game.script.ping = [](WorldRef world, const Ping&) {
    BeforeTrade trade{};
    EXPECT_TRUE(world.ask(trade).ok());
  };
  game.script.system = [](WorldRef world, std::string_view, const kh::Tick&) {
    world.emit(Ping{});
  };
  game->step();
  EXPECT_FALSE(could_write);

  game.script.callee = [](WorldRef, const kh::Call&) { return kh::refuse(refusals::declined, ""); };
  EXPECT_EQ(game->call("double_up", 21).refusal, "declined");
}

TEST(BusServices, OneMarkedCompileFillsSharedDataAndThenCloses) {
  PuppetGame game("echo: {}");
  game.act([](WorldRef world) {
    EXPECT_TRUE(is_misuse([&] { return world.call(RosterEnroll{"late"}); }));
    EXPECT_EQ(world.call(RosterMembers{})->view(), "echo;");
  });
  EXPECT_EQ(game.heard(), Lines{"echo: enrolled as 1"});
}

TEST(BusEvents, OfLivesAndComponentsAreTheHostsAloneToEmit) {
  PuppetGame game;
  game.act([](WorldRef world) {
    const kh::Entity entity = world.spawn();
    EXPECT_TRUE(is_misuse([&] { return world.emit(kits::host::EntityDespawned{entity}), 0; }));
    EXPECT_TRUE(is_misuse([&] { return world.emit_after(1, HealthAdded{entity}); }));
    EXPECT_FALSE(is_misuse([&] { return world.emit_after(1, Bell{}); }));
  });
}

}  // namespace
}  // namespace kithost::test
