#include <gtest/gtest.h>

#include <sstream>

#include "manifest/semver.hpp"

namespace kithost {
namespace {

std::vector<Version> versions(const std::string& words) {
  std::vector<Version> parsed;
  std::istringstream stream(words);
  for (std::string word; stream >> word;) parsed.push_back(Version::parse(word).value());
  return parsed;
}

TEST(Version, KeepsItsSpelling) {
  for (const char* text : {"0.0.0", "1.2.3-rc.1+007.a-b", "1.0.0--", "18446744073709551615.0.0"}) {
    EXPECT_EQ(Version::parse(text).value().to_string(), text);
  }
}

TEST(Version, IsStrict) {
  for (const char* text :
       {"", "1", "1.2", "1.2.3.4", "v1.2.3", " 1.2.3", "1.2.3 ", "01.2.3", "1.2.x", "-1.2.3",
        "1.2.3-", "1.2.3+", "1.2.3-01", "1.2.3-a..b", "1.2.3-é", "18446744073709551616.0.0"}) {
    EXPECT_FALSE(Version::parse(text)) << text;
  }
}

TEST(Version, OrdersByPrecedence) {
  const std::vector<Version> rising = versions(
      "0.9.9 2.0.0-2 2.0.0-10 2.0.0-99999999999999999999999 2.0.0-Z 2.0.0-a 2.0.0-a.1 2.0.0-a.b "
      "2.0.0 2.0.9 2.0.10 10.0.0");
  for (std::size_t index = 1; index < rising.size(); ++index) {
    EXPECT_TRUE(rising[index - 1] < rising[index]) << rising[index].to_string();
  }
  EXPECT_TRUE(Version::parse("1.0.0+a") == Version::parse("1.0.0+b"));
}

TEST(VersionRange, FollowsNpm) {
  struct Case {
    const char* range;
    const char* inside;
    const char* outside;
  };
  const std::vector<Case> cases = {
      {"", "0.0.0 9.9.9", "1.0.0-a"},
      {"*", "0.0.0 9.9.9", "1.0.0-a"},
      {"=v3.1.4", "3.1.4 3.1.4+b", "3.1.5 3.1.4-a"},
      {"3", "3.0.0 3.9.9", "2.9.9 4.0.0"},
      {"3.1.x", "3.1.0 3.1.9", "3.0.9 3.2.0"},
      {"^3.1", "3.1.0 3.9.0", "3.0.9 4.0.0 4.0.0-0 3.5.0-a"},
      {"^0.4.2", "0.4.2 0.4.9", "0.4.1 0.5.0"},
      {"^0.0.7", "0.0.7", "0.0.8"},
      {"^0.0", "0.0.0 0.0.9", "0.1.0"},
      {"^0.x", "0.0.0 0.9.0", "1.0.0"},
      {"^3.1.4-rc.2", "3.1.4-rc.2 3.1.4-rc.10 3.2.0", "3.1.4-rc.1 3.1.5-rc.3"},
      {"~3.1.4", "3.1.4 3.1.9", "3.1.3 3.2.0"},
      {"~> 3", "3.0.0 3.9.0", "4.0.0"},
      {">3.1", "3.2.0", "3.1.9 3.2.0-a"},
      {"<=3.1", "3.1.9", "3.2.0"},
      {">=  3.1.4   < 5", "3.1.4 4.9.9", "3.1.3 5.0.0"},
      {">=2.0.0-a <2", "", "2.0.0-b"},
      {">=2.0.0-a <2.0.0", "2.0.0-b", "2.0.0"},
      {"<2.0.0-0", "1.9.9", "2.0.0-0 2.0.0"},
      {">*", "", "0.0.0 1.0.0"},
      {"3.1 - 4.2", "3.1.0 4.2.9", "3.0.9 4.3.0"},
      {"3.1.4 - 4.2.0", "3.1.4 4.2.0", "4.2.1"},
      {"1.x||>=3 || 2.0.0-a", "1.5.0 3.0.0 2.0.0-a", "2.0.0"},
      {"* || 2.0.0-a", "2.0.0", "2.0.0-a"},
      {"^18446744073709551615", "18446744073709551615.1.0", "0.0.0"},
      {"~1.18446744073709551615", "1.18446744073709551615.3", "2.0.0"},
      {">18446744073709551615", "", "0.0.0 18446744073709551615.1.0"},
  };
  for (const Case& test : cases) {
    SCOPED_TRACE(test.range);
    const VersionRange range = VersionRange::parse(test.range).value();
    EXPECT_EQ(range.text(), test.range);
    for (const Version& version : versions(test.inside)) {
      EXPECT_TRUE(range.contains(version)) << version.to_string();
    }
    for (const Version& version : versions(test.outside)) {
      EXPECT_FALSE(range.contains(version)) << version.to_string();
    }
  }
}

TEST(VersionRange, TakesEveryReleaseByDefault) {
  EXPECT_TRUE(VersionRange().contains(Version::parse("4.5.6").value()));
}

TEST(VersionRange, RefusesWhatIsNoRange) {
  for (const char* text : {"latest", ">", "^", "=>1", ">=1,<2", "1 | 2", "1.2.3.4", "01", "1.2-a",
                           "1 -", "1 - 2 - 3", ">1 - 2", "99999999999999999999"}) {
    EXPECT_FALSE(VersionRange::parse(text)) << text;
  }
}

}  // namespace
}  // namespace kithost
