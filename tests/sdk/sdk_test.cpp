#include <cmath>
#include <kithost/sdk/math.hpp>
#include <limits>
#include <map>

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

static_assert(kh::sin(0) == 0 && kh::cos(0) == 1 && kh::atan2(0, 0) == 0);

TEST(SdkMath, SineAndCosineAreWithinTheirStatedError) {
  long double worst = 0;
  const auto measure = [&](double angle) {
    const auto [sine, cosine] = kh::sincos(angle);
    ASSERT_FALSE(std::isnan(sine + cosine));
    const long double exact = angle;
    worst = std::max({worst, std::abs(sine - std::sin(exact)), std::abs(cosine - std::cos(exact))});
  };
  for (int step = -20'000; step <= 20'000; ++step) {
    measure(step * 0.000'37);
    measure(step * 49.999'7);
    measure(step * 63 * (std::numbers::pi / 4));  // Where the quadrant changes, and the zeros.
  }
  EXPECT_LT(worst, 1e-15L);
}

TEST(SdkMath, Atan2IsWithinItsStatedErrorAtEveryScale) {
  long double worst = 0;
  for (const double scale : {1e-300, 0.37, 1e300}) {
    for (int row = -100; row <= 100; ++row) {
      for (int column = -100; column <= 100; ++column) {
        const double y = row * scale;
        const double x = column * scale;
        const double angle = kh::atan2(y, x);
        ASSERT_FALSE(std::isnan(angle));
        worst = std::max(worst, std::abs(angle - std::atan2(static_cast<long double>(y), x)));
      }
    }
  }
  EXPECT_LT(worst, 1e-15L);
}

TEST(SdkRandom, RangesIncludeBothEndsAndPicksFollowTheirWeights) {
  PuppetGame().act([](WorldRef world) {
    using Limits = std::numeric_limits<std::int64_t>;
    const kh::Random random = world.random();
    const std::array weights = {0.0, 3.0, -5.0, 1.0, 0.0};
    std::map<std::int64_t, int> rolled;
    std::map<double, int> picked;
    for (int draw = 0; draw < 4000; ++draw) {
      ++rolled[random.between(-1, 1)];
      ++picked[random.pick(weights)];
    }
    EXPECT_EQ(rolled[-1] + rolled[0] + rolled[1], 4000);
    EXPECT_GT(std::min(rolled[-1], rolled[1]), 1200);
    EXPECT_EQ(picked.size(), 2);
    EXPECT_NEAR(picked[3.0], 3000, 120);
    EXPECT_FALSE(is_misuse([&] { return random.between(Limits::min(), Limits::max()); }));
    EXPECT_TRUE(is_misuse([&] { return random.between(1, 0); }));
    EXPECT_TRUE(is_misuse([&] { return random.pick(std::array{0.0, -1.0}); }));
  });
}

TEST(SdkTypes, AListWalksItemsWiderThanItKnows) {
  const std::array<int, 6> pairs = {1, -1, 2, -1, 3, -1};
  const kh::List<int> list(kh_list{pairs.data(), 3, 2 * sizeof(int)});
  EXPECT_EQ(list.to_vector(), (std::vector{1, 2, 3}));
}

TEST(SdkTypes, AValueReadAsTheWrongTypeIsEmpty) {
  EXPECT_EQ(kh::Value("7").as_integer(), 0);
  EXPECT_EQ(kh::Value(1e300).as_integer(), 0);
  EXPECT_EQ(kh::Value(7).as_real(), 7);
  EXPECT_EQ(kh::Value(7).as_text(), "");
  EXPECT_EQ(kh::Value(7).size(), 0);
  EXPECT_FALSE(kh::Value(1).as_bool());
}

}  // namespace
}  // namespace kithost::test
