#include <map>

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

class WeatherKit : public testing::Test {
 protected:
  WeatherKit() {
    set_tables("seasons: {wet: {rain: 3, fog: 1, snow: 0}, dry: {sunny: 1}, cold: {snow: 1}}");
  }
  void set_tables(std::string_view text) const { game.sandbox.write("content/weather.yaml", text); }

  /// Each as "LINE CODE".
  [[nodiscard]] Lines faults() const {
    Lines lines;
    const Diagnostics found = game.sandbox.check();
    for (const Diagnostic& fault : found.all())
      lines.push_back(std::to_string(fault.location.line) + " " + fault.code);
    return lines;
  }

  PuppetGame game{
      "weather: {config: {initial: mist}}, "
      "calendar: {config: {ticksPerDay: 1, daysPerSeason: 2000, seasons: [wet, dry, cold]}}"};
};

TEST_F(WeatherKit, RollsEachMorningButTheFirstByTheSeasonsWeights) {
  std::map<std::string, int> days;
  Value last = "mist";
  EXPECT_EQ(game->get("world.weather"), last);
  game->watch({{"weather-change"}, [&](const Event& event) {
                 EXPECT_EQ(event.data["from"], last);
                 EXPECT_NE(event.data["to"], last);
                 last = event.data["to"];
               }});
  for (int day = 1; day < 2000; ++day) {
    game->step();
    ASSERT_EQ(game->get("world.weather"), last);
    ++days[std::string(last.as_text())];
  }
  EXPECT_EQ(days.size(), 2);
  EXPECT_NEAR(days["rain"], 1500, 80);
  game->step();
  EXPECT_EQ(last, "sunny");
}

TEST_F(WeatherKit, VerbsSetAskAndRoll) {
  EXPECT_FALSE(game->call("set_weather", "snow").refused());
  EXPECT_EQ(game->call("is_weather", "snow").value, true);
  EXPECT_EQ(game->call("is_weather", "rain").value, false);
  const CommandResult slip = game->call("set_weather", "rian");
  EXPECT_EQ(slip.refusal, "no-such-weather");
  EXPECT_THAT(slip.message, HasSubstr("did you mean \"rain\"?"));
  const Value rolled = game->call("roll_weather").value;
  EXPECT_TRUE(rolled == "rain" || rolled == "fog");
  EXPECT_EQ(game->call("get_weather").value, rolled);
}

TEST_F(WeatherKit, AHookCanChooseAnother) {
  game.script.setup = [](WorldRef world) {
    handle(world, "before-weather-change", [](void*, kh_context* context, const kh_call*) {
      const kh_name snow = kh_hash_name(kh::Text("snow").raw());
      return kh::Api(context).hooks->change(context, 1, &snow);
    });
  };
  game->step(3);
  EXPECT_EQ(game->get("world.weather"), "snow");
}

TEST_F(WeatherKit, AHookCanCancelAndTheRollIsUndone) {
  game.script.setup = [](WorldRef world) { handle(world, "before-weather-change", decline); };
  const StateHash before = game->hash();
  EXPECT_EQ(game->call("roll_weather").refusal, "declined");
  EXPECT_EQ(game->hash(), before);
  game->step(3);
  EXPECT_EQ(game->get("world.weather"), "mist");
}

TEST_F(WeatherKit, CheckFindsEveryFaultInOneRun) {
  set_tables(R"(seasons:
  wet:
    rain: -1
    fog: 1
  dry: {sunny: 0}
  clod: {snow: 1}
)");
  EXPECT_THAT(faults(), testing::UnorderedElementsAre("3 negative-weight", "5 empty-table",
                                                      "6 unused-table", "2 missing-table"));
}

TEST_F(WeatherKit, CheckWantsTheFile) {
  std::filesystem::remove(game.sandbox.folder() / "content/weather.yaml");
  EXPECT_EQ(faults(), Lines{"3 missing-table"});
}

TEST_F(WeatherKit, CheckNoticesASlipInTheInitialWeather) {
  set_tables("seasons: {wet: {misty: 1}, dry: {misty: 1}, cold: {misty: 1}}");
  EXPECT_EQ(faults(), Lines{"3 unknown-weather"});
}

TEST_F(WeatherKit, ASavedWeatherThatHasGoneIsReportedAndKept) {
  game->call("set_weather", "fog");
  set_tables("seasons: {wet: {rain: 1}, dry: {rain: 1}, cold: {rain: 1}}");
  reload_files(*game);
  EXPECT_EQ(codes_of(game->take_notices()), Lines{"missing-content"});
  EXPECT_EQ(game->get("world.weather"), "fog");
  game->step();
  EXPECT_EQ(game->get("world.weather"), "rain");
}

}  // namespace
}  // namespace kithost::test
