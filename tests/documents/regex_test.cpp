#include <gmock/gmock.h>

#include "documents/schema.hpp"
#include "support.hpp"

namespace kithost::document_tests {
namespace {

std::optional<Schema> schema_of_pattern(const std::string& pattern, Diagnostics& diagnostics) {
  return Schema::compile(Value::map({{"pattern", pattern}}), diagnostics);
}

bool pattern_matches(const std::string& pattern, const std::string& text) {
  Diagnostics diagnostics;
  const std::optional<Schema> schema = schema_of_pattern(pattern, diagnostics);
  if (!schema) throw Error(diagnostics);
  Value value = text;
  schema->apply(value, "the text", diagnostics);
  return !diagnostics.has_errors();
}

TEST(Patterns, FollowTheSyntaxOfRe2) {
  struct Case {
    std::string pattern;
    std::string matched;
    std::string unmatched;
  };
  for (const auto& [pattern, matched, unmatched] : std::vector<Case>{
           {"b+c", "abbcd", "ac"},
           {"^(ab|c|)*d$", "abcabd", "abad"},
           {"^a{2,3}?$", "aaa", "aaaa"},
           {"^(?:a{2,}){2}$", "aaaaa", "aaa"},
           {"^a{,2}$", "a{,2}", "aa"},
           {"^.$", "😀", "\n"},
           {"(?s)^.$", "\n", "ab"},
           {"a$", "a", "a\n"},
           {"(?m)^b$", "a\nb\nc", "ab\nc"},
           {R"(\bup\B)", "go upon", "go up"},
           {R"(\A\d\s\w\z)", "1 _", "1 é"},
           {R"(^[^]\d-]$)", "a", "]"},
           {"^[[:upper:][:^ascii:]]+$", "Aé", "Aa"},
           {R"(^\u00e9\x{1F600}\x41\101\t\.$)", "é😀AA\t.", "é😀AA\tx"},
           {R"(^\Qa.*\E+$)", "a.**", "ab"},
           {R"(^\p{Lu}\pL\p{Greek}\PN$)", "É字λ-", "é字λ-"},
           {"^(?i:ék)(?P<last>a)$", "É\u212Aa", "ékA"},
           {"(?i)[^k]", "x", "K"},
       }) {
    EXPECT_TRUE(pattern_matches(pattern, matched)) << pattern;
    EXPECT_FALSE(pattern_matches(pattern, unmatched)) << pattern;
  }
}

TEST(Patterns, ABadOneIsRefusedWithItsCause) {
  for (const auto& [pattern, cause] : std::vector<std::pair<std::string, std::string>>{
           {"(a", "never closed"},
           {"a)", "closes nothing"},
           {"[a", "never closed"},
           {"[z-a]", "backwards"},
           {"*a", "nothing before"},
           {"a**", "follows another"},
           {"a{2,1}", "wrong order"},
           {"a{1001}", "over 1000"},
           {"(?<=a)", "not supported"},
           {R"((a)\1)", R"(\1 is not)"},
           {R"(\C)", R"(\C is not)"},
           {R"(\x{110000})", R"(\x is not)"},
           {"a\\", "ends too soon"},
           {R"(\p{Elvish})", "Elvish"},
           {"((a{1000}){1000}){1000}", "too large"},
           {repeat(R"(\pL)", 2000), "too large"},
           {repeat("(", 50'000), "1000 groups"},
           {repeat("a", 100'001), "100000 bytes"},
       }) {
    Diagnostics diagnostics;
    ASSERT_FALSE(schema_of_pattern(pattern, diagnostics)) << cause;
    EXPECT_EQ(diagnostics.all().front().code, "bad-schema");
    EXPECT_THAT(diagnostics.all().front().message, testing::HasSubstr(cause));
  }
}

// A matcher that backtracks would never finish these, or would overflow its stack.
TEST(Patterns, LongTextsAndDeepGroupsAreSafe) {
  const std::string text(200'000, 'a');
  EXPECT_FALSE(pattern_matches("^(a*)*(a|aa)+b", text));
  EXPECT_TRUE(pattern_matches("^(a|b)*$", text));
  EXPECT_TRUE(pattern_matches("^" + repeat("(", 1000) + "a" + repeat(")*", 1000) + "$", "aaa"));
}

}  // namespace
}  // namespace kithost::document_tests
