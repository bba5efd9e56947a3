#pragma once

#include <gmock/gmock.h>

#include "session/replay.hpp"
#include "support/sandbox.hpp"

namespace kithost::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Every kind of state, beside kits that know nothing of it.
class RichGame : public Sandbox {
 public:
  RichGame()
      : Sandbox(
            "{save_rich: {}, calendar: {config: {ticksPerDay: 5, seasons: [spring]}}, weather: "
            "{}}") {
    write("content/weather.yaml", "seasons: {spring: {sunny: 1, rain: 1, fog: 1}}");
    write("content/species/hare.yaml", "size: 2");
    write("content/species/wren.yaml", "size: 0.25");
  }
};

/// A game with one of the builds of save_farm that CMakeLists.txt makes.
class FarmGame : public Sandbox {
 public:
  explicit FarmGame(std::string_view kits = "{save_farm: {}}") : Sandbox(kits) {
    install_farm("first");
    install(builds() / "farmhand", "save_farmhand");
    write("content/crops/kale.yaml", "price: 250");
    write("content/crops/leek.yaml", "price: 3");
  }

  static std::filesystem::path builds() { return fixture_kits().parent_path() / "test-kit-builds"; }
  void install_farm(const std::string& build) const {
    install(builds() / ("farm-" + build), "save_farm");
  }

  /// At tick 15: "row" is 15 high, has earned 250 coins, and ripens again in tick 19.
  [[nodiscard]] Session grown(SessionOptions options = {}) const {
    Session world = start(std::move(options));
    world.call("sow", yaml("{name: row, crop: kale}"));
    world.step(15);
    return world;
  }
};

inline std::vector<std::string> codes_thrown(const std::function<void()>& action) {
  return codes_of(faults_of(action));
}

/// What people would read of them.
inline std::string text_of(const Diagnostics& diagnostics) { return render(diagnostics); }

/// The differences, as lines.
inline std::vector<std::string> diff(const SaveData& before, const SaveData& after) {
  std::vector<std::string> lines;
  for (const Difference& each : diff_saves(before, after)) lines.push_back(each.to_string());
  return lines;
}

inline void expect_same(Session& actual, Session& expected) {
  EXPECT_EQ(actual.hash().to_string(), expected.hash().to_string());
  const SaveData saved = actual.save();
  const SaveData wanted = expected.save();
  EXPECT_TRUE(saved.bytes == wanted.bytes) << testing::PrintToString(diff(wanted, saved));
}

/// Ticks of save_rich, with commands that depend only on the tick.
inline void play(Session& world, std::uint64_t ticks) {
  for (; ticks > 0; --ticks) {
    if (world.tick() % 4 == 0) world.call("stir", 3);
    if (world.tick() % 9 == 0) world.call("breed", 2);
    world.step();
  }
}

}  // namespace kithost::test
