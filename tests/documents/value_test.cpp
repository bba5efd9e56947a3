#include <gmock/gmock.h>

#include <limits>

#include "documents/diagnostics.hpp"
#include "documents/limits.hpp"
#include "support.hpp"

namespace kithost::document_tests {
namespace {

using testing::HasSubstr;
using testing::Not;

Location in_file(std::string text, std::uint32_t line, std::uint32_t column) {
  return {std::make_shared<const SourceFile>(SourceFile{"a.yaml", std::move(text)}), line, column};
}

std::string rendered(Location location, std::string message = "m", std::string hint = {}) {
  return render(
      {Severity::error, "code", std::move(message), std::move(location), std::move(hint)});
}

TEST(Value, SortsMembersButRemembersTheirOrder) {
  Value map = parse("{c: 1, a: 2, b: 3}");
  EXPECT_TRUE(map.erase("a"));
  EXPECT_FALSE(map.erase("a"));
  map.set("a", 4);
  map.set("c", 5);
  EXPECT_EQ(map.members().front().key, "a");
  EXPECT_EQ(to_json(map), R"({"c":5,"b":3,"a":4})");
  EXPECT_EQ(position(map.member("c")->key_location), "1:2");
}

TEST(Value, TheWrongKindReadsAsEmpty) {
  const Value text = "7";
  EXPECT_EQ(text.as_integer(), 0);
  EXPECT_TRUE(text.items().empty());
  EXPECT_TRUE(text["a"]["b"].is_null());
  EXPECT_EQ(Value(7).as_text(), "");
  EXPECT_EQ(Value(3.0).as_integer(), 3);
  EXPECT_FALSE(Value(3.5).is_integer());
  EXPECT_FALSE(Value(0x1p63).is_integer());
}

TEST(Value, ComparesNumbersExactlyAndIgnoresKeyOrder) {
  EXPECT_EQ(parse("{a: 1, b: [2]}"), parse("{b: [2.0], a: 1}"));
  EXPECT_NE(Value(1), Value(true));
  EXPECT_NE(Value(std::int64_t{9007199254740993}), Value(9007199254740992.0));
  EXPECT_NE(Value::list(), Value::map());
}

TEST(ToJson, WritesRealsInTheirShortestForm) {
  EXPECT_EQ(to_json(Value::list({0.1, 3.0, -0.0, 100000.0, 1e21, 5e-324, 3})),
            "[0.1,3.0,-0.0,100000.0,1e+21,5e-324,3]");
  using Limits = std::numeric_limits<double>;
  EXPECT_EQ(to_json(Value::list({Limits::quiet_NaN(), -Limits::infinity()})),
            R"(["NaN","-Infinity"])");
}

TEST(ToJson, EscapesAndIndents) {
  EXPECT_EQ(to_json("\"\\\n\x1b\xFF"), "\"\\\"\\\\\\n\\u001b\uFFFD\"");
  EXPECT_EQ(to_json(parse("{a: [1], b: {}}"), 2), "{\n  \"a\": [\n    1\n  ],\n  \"b\": {}\n}");
}

TEST(Quoted, EscapesAndCuts) {
  std::string text = "a\"\x1b\xFF";
  EXPECT_EQ(quoted(text), R"("a\"\u001b\xff")");
  EXPECT_EQ(quoted(repeat("é", 500)), '"' + repeat("é", 100) + "...\"");
  EXPECT_EQ(describe("abc"), R"(the text "abc")");
  EXPECT_EQ(describe(3), "the number 3");
}

TEST(Diagnostics, DropsRepeatsButCountsThem) {
  Diagnostics diagnostics;
  diagnostics.error("a", Location::of_path("x"), "m");
  diagnostics.error("a", Location::of_path("x"), "m");
  diagnostics.error("a", Location::of_path("y"), "m");
  Diagnostics both;
  both.append(diagnostics);
  EXPECT_EQ(both.all().size(), 2U);
  EXPECT_EQ(both.error_count(), 3U);
}

TEST(Diagnostics, AnErrorPastTheLimitStillShows) {
  Diagnostics diagnostics;
  for (std::size_t index = 0; index < limits::diagnostics + 5; ++index) {
    diagnostics.warning("a", {}, std::to_string(index));
  }
  EXPECT_FALSE(diagnostics.has_errors());
  diagnostics.error("b", {}, "m");
  ASSERT_EQ(diagnostics.all().size(), limits::diagnostics + 1);
  EXPECT_EQ(diagnostics.all().back().code, "too-many-diagnostics");
  EXPECT_EQ(diagnostics.all().back().severity, Severity::error);
}

TEST(Diagnostics, BecomeAValueWithOnlyWhatIsKnown) {
  Diagnostics diagnostics;
  diagnostics.error("a", in_file("", 2, 3), "m", "h");
  diagnostics.warning("b", {}, "n");
  EXPECT_EQ(to_value(diagnostics),
            parse("- {severity: error, code: a, message: m, file: a.yaml, line: 2, column: 3, "
                  "hint: h}\n"
                  "- {severity: warning, code: b, message: n}"));
}

TEST(Render, ShowsTheLineWithACaretAndTheHint) {
  EXPECT_EQ(rendered(in_file("a: 1\nbé: x\n", 2, 5), "wrong", "mend it"),
            "a.yaml:2:5: error[code]: wrong\n"
            "  2 | bé: x\n"
            "    |     ^\n"
            "  hint: mend it\n");
}

TEST(Render, LeavesOutWhatIsUnknown) {
  EXPECT_STREQ(Error("code", {}, "m").what(), "error[code]: m\n");
  EXPECT_EQ(rendered(Location::of_path("dir")), "dir: error[code]: m\n");
  EXPECT_EQ(rendered(in_file("a\n", 9, 1)), "a.yaml:9:1: error[code]: m\n");
}

TEST(Render, KeepsTheCaretUnderTabsAndWideCharacters) {
  EXPECT_THAT(rendered(in_file("\t日本x", 1, 4)), HasSubstr("  1 |     日本x\n    |         ^\n"));
}

TEST(Render, CutsALongLineAroundTheCaret) {
  const std::string line = repeat("a", 5000) + "X" + repeat("b", 5000);
  EXPECT_THAT(rendered(in_file(line, 1, 5001)),
              HasSubstr("| ..." + repeat("a", 80) + "X" + repeat("b", 39) + "...\n    | " +
                        repeat(" ", 83) + "^\n"));
}

TEST(Render, NeverPassesOnAnEscapeByte) {
  const auto file = std::make_shared<const SourceFile>(SourceFile{"\x1b[2J", "\x1b[2J"});
  EXPECT_THAT(rendered({file, 1, 2}, "\x1b[2J", "\x1b[2J"), Not(HasSubstr("\x1b")));
  EXPECT_THAT(render({Severity::error, "code", "m", {}, {}}, true), HasSubstr("\x1b[1;31merror"));
}

TEST(Closest, FindsSlipsAndNothingElse) {
  const std::vector<std::string> keys = {"color", "maxCatchUp", "x", "name", "game"};
  EXPECT_EQ(closest("colr", keys), "color");
  EXPECT_EQ(closest("nmae", keys), "name");
  EXPECT_EQ(closest("max_catch_up", keys), "maxCatchUp");
  EXPECT_EQ(closest("X", keys), "x");
  EXPECT_EQ(closest("fame", keys), "game");
  EXPECT_EQ(closest("y", keys), "");
  EXPECT_EQ(closest("shape", keys), "");
  EXPECT_EQ(closest(repeat("color", 100'000), keys), "");
}

TEST(Suggest, FallsBackOnAShortList) {
  const std::vector<std::string> few = {"up", "down", "left"};
  EXPECT_EQ(suggest("dwon", few), R"(did you mean "down"?)");
  EXPECT_EQ(suggest("sideways", few), R"(the choices are "up", "down" and "left")");
  EXPECT_EQ(suggest("sideways", std::vector<std::string>(20, "up")), "");
}

}  // namespace
}  // namespace kithost::document_tests
