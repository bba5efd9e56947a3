#include <gtest/gtest.h>
#include <kithost/testing.h>

#include "support/sandbox.hpp"

namespace kithost::test {
namespace {

TEST(KitFixture, LoadsASaveThatItWrote) {
  const Sandbox box("{calendar: {}}");
  const std::string save = box.folder() / "later.save";
  const auto open = [&] { return kh_test_open(box.folder().c_str(), "", nullptr, 0); };
  kh_test_world* first = open();
  kh_test_call(first, "set_path", "{path: calendar.day, value: 9}");
  kh_test_save(first, save.c_str());
  EXPECT_EQ(kh_test_close(first), 0);

  kh_test_world* second = open();
  kh_test_load(second, save.c_str());
  EXPECT_STREQ(kh_test_get(second, "calendar.day"), "9");
  EXPECT_EQ(kh_test_close(second), 0);

  const std::string game_file = box.read("game.yaml");
  for (const auto use : {kh_test_load, kh_test_save}) {
    kh_test_world* third = open();
    use(third, (box.folder() / "game.yaml").c_str());
    EXPECT_EQ(kh_test_close(third), 1);
  }
  EXPECT_EQ(box.read("game.yaml"), game_file);
}

}  // namespace
}  // namespace kithost::test
