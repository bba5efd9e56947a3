// The ABI's own rules: misuse, sizes, reflection, values and absent dependencies.

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

namespace calendar = kits::calendar;

/// The C kit logs "STATUS CALL" for each wrong call that it makes.
void expect_only_misuse(Sandbox& sandbox) {
  EXPECT_FALSE(sandbox.log.empty());
  for (const std::string& line : std::exchange(sandbox.log, {})) {
    EXPECT_THAT(line, testing::ContainsRegex("^plain_c(@0)?: -1 "));
  }
}

TEST(AbiMisuse, IsAnsweredWithAnErrorAndChangesNothing) {
  Sandbox sandbox("{plain_c: {}}");
  const GamePtr game = sandbox.open();
  expect_only_misuse(sandbox);
  int events = 0;
  Session session(game, {.watches = {{{}, [&](const Event&) { ++events; }}}});
  expect_only_misuse(sandbox);
  const StateHash before = session.hash();
  for (const char* verb : {"misuse", "misuse_reading"}) {
    EXPECT_FALSE(session.call(verb).refused());
    expect_only_misuse(sandbox);
  }
  EXPECT_EQ(session.hash(), before);
  EXPECT_EQ(events, 0);
}

TEST(AbiMisuse, AContextWorksOnlyInsideACallback) {
  PuppetGame game;
  kh::Api api;
  game.act([&](WorldRef world) { api = world.api(); });
  EXPECT_EQ(api.events->emit(api.context, Bell::Meta::id, nullptr, 0), KH_MISUSE);
  EXPECT_THAT(api.last_error(), HasSubstr("emit: a context works only inside"));
}

TEST(AbiMisuse, ADependencysStateCannotBeAssigned) {
  PuppetGame("calendar: {}").act([](WorldRef world) {
    EXPECT_TRUE(is_misuse([&] { world.assign<calendar::State::Field::day>(5); }));
    EXPECT_EQ(world.state<calendar::State>().day, 1);
  });
}

TEST(AbiStatus, AnyButOkFromACallbackStopsTheWorld) {
  const Sandbox sandbox("{plain_c: {}}");
  EXPECT_FALSE(sandbox.start().call("give_status", KH_OK).refused());
  for (const int status : {KH_REFUSED, KH_ABSENT, KH_MISUSE, KH_FAILED}) {
    EXPECT_THAT(failure_of([&] { sandbox.start().call("give_status", status); }),
                HasSubstr("kit-failed: kit plain_c failed in verb give_status at tick 0"));
  }
  EXPECT_THAT(failure_of([&] { sandbox.start().call("fail_quietly"); }),
              HasSubstr(": out of string"));
}

TEST(AbiStatus, AVisitorsEndsItsQueryAndIsHandedBack) {
  PuppetGame().act([](WorldRef world) {
    world.spawn(Health{});
    int runs = 0;
    const kh_visitor visitor = [](void* user, const kh_run*) -> kh_status {
      ++*static_cast<int*>(user);
      return KH_ABSENT;
    };
    const kh_query all{.size = sizeof all};
    EXPECT_EQ(world.api().queries->each(world.api().context, &all, visitor, &runs), KH_ABSENT);
    EXPECT_EQ(runs, 1);
  });
}

TEST(AbiStatus, OutParametersAreUntouchedUnlessItIsOk) {
  PuppetGame().act([](WorldRef world) {
    const kh::Api& api = world.api();
    std::uint64_t out = 7;
    EXPECT_EQ(api.entities->find(api.context, kh::Text("ghost").raw(), &out), KH_ABSENT);
    EXPECT_EQ(api.scenes->find(api.context, names::pear.hash(), &out), KH_ABSENT);
    EXPECT_EQ(api.timers->remaining(api.context, 1, &out), KH_ABSENT);
    EXPECT_EQ(api.scenes->create(api.context, 0, &out), KH_MISUSE);
    EXPECT_EQ(api.random->below(api.context, 0, 0, &out), KH_MISUSE);
    const kh_call call{.size = sizeof call};
    kh_outcome outcome{.size = sizeof outcome, .result = &out, .result_size = sizeof out};
    EXPECT_EQ(api.calls->call(api.context, Give::Meta::id, &call, &outcome), KH_REFUSED);
    EXPECT_EQ(out, 7);
  });
}

TEST(AbiNames, TwoTextsWithOneHashAreMisuse) {
  PuppetGame().act([](WorldRef world) {
    const kh::Name first = world.name("8yn0iYCKYHlIj4-BwPqk");
    const char* twin = "GReLUrM4wMqfg9yzV3KQ";
    ASSERT_TRUE(first.is(twin));
    EXPECT_TRUE(is_misuse([&] { return world.name(twin); }));
    EXPECT_EQ(world.text(first), "8yn0iYCKYHlIj4-BwPqk");
  });
}

TEST(AbiSizes, AShortRecordGetsDefaults) {
  EXPECT_EQ(Sandbox("{plain_c: {}}").start().call("short_record").value,
            yaml("{level: 4, limit: 9}"));
}

TEST(AbiSizes, AShortStructIsNeitherReadNorWrittenPastItsSize) {
  PuppetGame().act([](WorldRef world) {
    const kh::Api& api = world.api();
    kh_tick tick{offsetof(kh_tick, dt), 9, 9, 9};
    EXPECT_EQ(api.loop->now(api.context, &tick), KH_OK);
    EXPECT_EQ(tick.size, offsetof(kh_tick, dt));
    EXPECT_EQ(tick.hz, 30);
    EXPECT_EQ(tick.dt, 9);

    const kh_spawn spawn{.size = offsetof(kh_spawn, scene), .count = 1, .scene = 12345};
    kh_entity entity = 0;
    EXPECT_EQ(api.entities->spawn(api.context, &spawn, &entity), KH_OK);
  });
}

TEST(AbiInterfaces, AreFetchedByNameAndMajorVersion) {
  PuppetGame().act([](WorldRef world) {
    const auto get = world.api().context->get_interface;
    EXPECT_EQ(static_cast<const kh_timers*>(get(kh::Text(KH_TIMERS).raw(), 1))->size,
              sizeof(kh_timers));
    EXPECT_EQ(get(kh::Text(KH_TIMERS).raw(), 2), nullptr);
    EXPECT_EQ(get(kh::Text("timer").raw(), 1), nullptr);
  });
}

TEST(AbiValues, MembersComeInTheByteOrderOfTheirKeys) {
  PuppetGame("", "{b: [1.5, true], a: text, Z: null}").act([](WorldRef world) {
    const kh::Node table = table_of(world);
    std::string keys;
    for (std::size_t index = 0; index < table.size(); ++index)
      keys += table.key_at(index).as_text();
    EXPECT_EQ(keys, "Zab");
    EXPECT_EQ(table["b"].at(0).as_real(), 1.5);
    EXPECT_TRUE(table["b"].at(1).as_bool());
    kh_value value{};
    EXPECT_EQ(world.api().values->at(table.raw().node, 3, nullptr, &value), KH_ABSENT);
    EXPECT_EQ(world.api().values->find(table.raw().node, kh::Text("c").raw(), &value), KH_ABSENT);
  });
}

TEST(AbiReflection, ListsDeclarationsByKitAndNameWithTheirLayout) {
  PuppetGame("plain_c: {}").act([](WorldRef world) {
    const kh::Api& api = world.api();
    Lines listed;
    kh_declaration found{.size = sizeof found};
    while (api.reflection->list(api.context, KH_KIND_COMPONENT, listed.size(), &found) == KH_OK) {
      listed.push_back(kh::Text(found.kit).string() + "." + kh::Text(found.name).string());
    }
    EXPECT_EQ(listed, (Lines{"plain_c.gauge", "plain_c.tag", "puppet.bag", "puppet.frozen",
                             "puppet.health", "puppet.position", "puppet.velocity"}));

    ASSERT_EQ(api.reflection->describe(api.context, Give::Meta::id, &found), KH_OK);
    const kh::List<kh_field> fields(found.record->fields);
    EXPECT_EQ(found.record->record_size, sizeof(Give));
    EXPECT_EQ(found.result->record_size, sizeof(GiveResult));
    EXPECT_EQ(static_cast<const Give*>(found.record->defaults)->count, 1);
    EXPECT_EQ(fields[0].flags, KH_FIELD_REQUIRED);
    EXPECT_EQ(kh::Text(fields[2].name).view(), "weight");
    EXPECT_EQ(fields[2].type, KH_TYPE_F64);
    EXPECT_EQ(fields[2].offset, offsetof(Give, weight));
    EXPECT_EQ(world.node(kh::Value(found.manifest))["primary"].as_text(), "item");
  });
}

TEST(AbiReflection, ReachesAKitThatIsNoDependency) {
  PuppetGame game("echo: {}");
  kh_id double_up = 0;
  game.script.compile = [&](const kh::Game& compiling) {
    double_up = id_of(compiling, KH_KIND_VERB, "double-up").value();
  };
  game.act([&](WorldRef world) {
    EXPECT_EQ(id_of(world, KH_KIND_VERB, "echo.double_up"), double_up);
    EXPECT_EQ(id_of(world, KH_KIND_EVENT, "ping", "echo"), Ping::Meta::id);
    EXPECT_FALSE(id_of(world, KH_KIND_VERB, "double_up", "puppet"));
    EXPECT_FALSE(id_of(world, KH_KIND_VERB, "duoble_up"));
    EXPECT_THAT(world.api().last_error(), HasSubstr("did you mean \"double_up\"?"));

    int number = 4;
    const kh_call call{.size = sizeof call, .args = &number, .args_size = sizeof number};
    kh_outcome outcome{.size = sizeof outcome, .result = &number, .result_size = sizeof number};
    EXPECT_EQ(world.api().calls->call(world.api().context, double_up, &call, &outcome), KH_OK);
    EXPECT_EQ(number, 8);
  });
}

TEST(AbiReflection, AListenerAddedInSetupGetsItsUserPointer) {
  PuppetGame game;
  std::uint64_t heard = 0;
  game.script.setup = [&](WorldRef world) {
    const kh_listener count = [](void* user, kh_context*, const kh_list* batch) -> kh_status {
      *static_cast<std::uint64_t*>(user) += batch->count;
      return KH_OK;
    };
    const kh_id event = id_of(world, KH_KIND_EVENT, "health-added").value();
    EXPECT_EQ(world.api().events->listen(world.api().context, event, count, &heard), KH_OK);
  };
  game.act([](WorldRef world) {
    world.spawn(Health{});
    world.spawn(Health{}, Bag{});
  });
  EXPECT_EQ(heard, 2);
}

TEST(AbiOptional, AnAbsentDependencyAnswersAbsent) {
  PuppetGame().act([](WorldRef world) {
    const kh::Api& api = world.api();
    EXPECT_FALSE(world.available<calendar::State>());
    EXPECT_FALSE(world.call(calendar::GetDate{}).refusal().code);
    EXPECT_TRUE(world.call(calendar::DatesAfter{1}).refused());
    calendar::BeforeSleep hook{};
    EXPECT_TRUE(world.ask(hook).ok());
    EXPECT_EQ(world.emit_after(1, calendar::DayEnd{}), 0);
    EXPECT_EQ(api.events->emit(api.context, calendar::DayEnd::Meta::id, nullptr, 0), KH_ABSENT);
    kh_value config{};
    EXPECT_EQ(api.content->config(api.context, kh::Text("calendar").raw(), &config), KH_ABSENT);
    void* record = nullptr;
    EXPECT_EQ(api.components->state(api.context, calendar::State::Meta::id, &record), KH_ABSENT);
  });
}

TEST(AbiOptional, APresentOneIsHeardAndCalled) {
  PuppetGame game("calendar: {config: {ticksPerDay: 2}}");
  game->step(2);
  EXPECT_EQ(game.heard(), (Lines{"puppet@0: day 1", "puppet@1: day 2"}));
  game.act([](WorldRef world) {
    EXPECT_TRUE(world.available<calendar::State>());
    EXPECT_EQ(world.config<calendar::Config>().ticksPerDay, 2);
    EXPECT_EQ(world.call(calendar::GetDate{})->day, 2);
  });
}

}  // namespace
}  // namespace kithost::test
