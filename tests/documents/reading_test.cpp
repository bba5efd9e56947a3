#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

#include "documents/documents.hpp"
#include "documents/limits.hpp"
#include "platform/text_files.hpp"
#include "support.hpp"
#include "yaml/yaml.hpp"

namespace kithost::document_tests {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;

struct Reading {
  std::string text;
  std::string json;
};

struct Refusal {
  std::string text;
  std::string summary;
  std::string words;  ///< Part of the first message.
};

void expect_readings(Syntax syntax, const std::vector<Reading>& readings) {
  for (const Reading& reading : readings) {
    SCOPED_TRACE(reading.text);
    EXPECT_EQ(to_json(parse(reading.text, syntax)), reading.json);
  }
}

void expect_refusals(Syntax syntax, const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    SCOPED_TRACE(refusal.text.substr(0, 80));
    Diagnostics diagnostics;
    ASSERT_FALSE(parse_document(refusal.text, syntax, "test", diagnostics));
    EXPECT_EQ(summary(diagnostics), refusal.summary);
    EXPECT_THAT(diagnostics.all().front().message, HasSubstr(refusal.words));
  }
}

template <typename Unit>
std::string encode(std::basic_string_view<Unit> text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t index = 0; index < sizeof(Unit); ++index) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - index : index)));
    }
  }
  return bytes;
}

TEST(Encodings, AllReadLikeACleanFile) {
  std::vector<std::string> files = {
      "a: é😀\nb: |\n  x\n", "\uFEFFa: é😀\nb: |\n  x\n", "a: é😀\r\nb: |\r\n  x\r\n",
      "a: é😀\rb: |\r  x\r", "a: é😀\nb: |\n  x",
  };
  for (const bool big_endian : {false, true}) {
    files.push_back(encode(std::u16string_view(u"\uFEFFa: é😀\r\nb: |\r\n  x\r\n"), big_endian));
  }
  for (const std::string& file : files) {
    const Value value = parse(file);
    EXPECT_EQ(to_json(value), R"({"a":"é😀","b":"x\n"})");
    EXPECT_EQ(position(value["a"].location), "1:4");
    EXPECT_EQ(position(value["b"].location), "2:4");
  }
}

TEST(Encodings, RareOnesAreRefusedByName) {
  for (const bool big : {false, true}) {
    const std::string place = big ? "bad-encoding 1:1" : "bad-encoding 1:2";
    expect_refusals(
        Syntax::yaml,
        {
            {encode(std::u16string_view(u"a: 1"), big), place, "UTF-16 with no byte order mark"},
            {encode(std::u32string_view(U"a: 1"), big), place, "UTF-32"},
            {encode(std::u32string_view(U"\uFEFFa: 1"), big), "bad-encoding 1:1", "UTF-32"},
        });
  }
}

TEST(Encodings, WhatIsNotTextIsRefusedInBothSyntaxes) {
  for (const Syntax syntax : {Syntax::yaml, Syntax::json}) {
    expect_refusals(syntax, {
                                {"[\n\"caf\xE9\"]", "bad-encoding 2:5", "0xE9"},
                                {"[\"\xC0\x80\"]", "bad-encoding 1:3", "UTF-8"},
                                {"[\"\xED\xA0\x80\"]", "bad-encoding 1:3", "UTF-8"},
                                {"[1, 2]\0 junk"s, "bad-encoding 1:7", "NUL"},
                                {"\xFF\xFE[\0\0\xD8]\0"s, "bad-encoding 1:2", "UTF-8"},
                                {"\xFF\xFE[\0]"s, "bad-encoding 1:2", "UTF-8"},
                                {"[1]\n\x1A", "bad-encoding 2:1", "Ctrl-Z"},
                                {"[\n<<<<<<< HEAD\n1]", "syntax 2:1", "conflict marker"},
                                {"```\n[1]\n```", "syntax 1:1", "Markdown"},
                            });
  }
}

TEST(Yaml, ResolvesScalarsByTheCoreSchema) {
  expect_readings(
      Syntax::yaml,
      {
          {"[on, no, y, True, FALSE, ~, Null]", R"(["on","no","y",true,false,null,null])"},
          {"[010, +7, 0x1F, 0o17, 1_000, 0b1, 12:30]", R"([10,7,31,15,"1_000","0b1","12:30"])"},
          {"[1., .5, -1e3, 1e-999, 1.2.3, ., e5]", R"([1.0,0.5,-1000.0,0.0,"1.2.3",".","e5"])"},
          {"[-9223372036854775808, 9223372036854775808]",
           "[-9223372036854775808,9.223372036854776e+18]"},
          {R"(['1', "true", !!str null, !!float 1, !!int "2"])", R"(["1","true","null",1.0,2])"},
          {"{1: a, true: b, null: c, ~: d, 1.50: e}",
           R"({"1":"a","true":"b","null":"c","~":"d","1.50":"e"})"},
          {R"("\_\N\x01")", "\"\u00A0\\u0085\\u0001\""},
      });
}

TEST(Yaml, ReadsEveryLayout) {
  expect_readings(Syntax::yaml,
                  {
                      {"", "null"},
                      {"# only a comment", "null"},
                      {"%YAML 1.2\n---\na: 1\n...\n", R"({"a":1})"},
                      {"---\n---\na: 1\n---\n", R"({"a":1})"},
                      {"a:\n- 1\n-\nb:\nnull: 2", R"({"a":[1,null],"b":null,"null":2})"},
                      {"a: 1\n\t\n\t# c\nb:\t[\n\t2,\n]", R"({"a":1,"b":[2]})"},
                      {"{a: Ready?, b: who? me}", R"({"a":"Ready?","b":"who? me"})"},
                      {"a: it's\n  \"so [\nb: 'x''y\n  z'", R"({"a":"it's \"so [","b":"x'y z"})"},
                      {"a: |\n  \"[\n  \tx\nb: 1", R"({"a":"\"[\n\tx\n","b":1})"},
                      {"- &a |\n  x\n- *a", R"(["x\n","x\n"])"},
                      {R"({"a":1,"b":[2]})", R"({"a":1,"b":[2]})"},
                      {"&k a: &v 01\n*v : *k", R"({"a":1,"01":"a"})"},
                  });
}

TEST(Yaml, ExplicitKeysWinAMergeAndThenEarlierMaps) {
  const Value value = parse(
      "a: &a {x: 1, y: 1, z: 1}\n"
      "b: &b {<<: *a, y: 2}\n"
      "c: {x: 3, <<: [*b, {y: 4, w: 4}], '<<': 5}\n");
  EXPECT_EQ(value["c"], parse("{x: 3, y: 2, z: 1, w: 4, '<<': 5}"));
  EXPECT_EQ(position(value["c"]["y"].location), "2:19");
}

TEST(Yaml, LocatesNodesAndKeysInCharacters) {
  const Value value = parse("é: [ü, {ö: 1}]\nempty:\n\nlist:\n  -\n  - x\n");
  EXPECT_EQ(value.location.to_string(), "test:1:1");
  const Member& inner = value["é"].items()[1].members()[0];
  EXPECT_EQ(position(inner.key_location), "1:9");
  EXPECT_EQ(position(inner.value.location), "1:12");
  EXPECT_EQ(position(value["empty"].location), "2:1");
  EXPECT_EQ(position(value["list"].items()[0].location), "5:3");
}

TEST(Yaml, RefusesBadSyntaxAtItsCause) {
  expect_refusals(Syntax::yaml, {
                                    {"a: \"x\nb: 1\n", "syntax 1:4", "quote"},
                                    {"a: 'x\nb: y'\n", "syntax 1:4", "quote"},
                                    {"a: \"x\" y", "syntax 1:8", "more text"},
                                    {"[1]\njunk", "syntax 2:1", "neither"},
                                    {"a: 1\nb:2\n", "syntax 2:1", "neither"},
                                    {"a:\n\tb: 1", "syntax 2:1", "tab"},
                                    {"a:\n\u00A0 b: 1", "syntax 2:1", "U+00A0"},
                                    {"a:\u00A0b", "syntax 1:3", "U+00A0"},
                                    {"a: [1, 2\nb: 3\nc: 4", "syntax 1:4", "never closed"},
                                    {"a: [1}", "syntax 1:6", "does not match"},
                                    {"{a: 1 b: 2}", "syntax 1:8", "second colon"},
                                    {"{a:[1]}", "syntax 1:3", "space is missing"},
                                    {"[1,,2]", "syntax 1:4", "value is missing"},
                                    {",", "syntax 1:1", "cannot start"},
                                    {"a: ]", "syntax 1:4", "does not match"},
                                    {"a: @b", "syntax 1:4", "cannot start"},
                                    {"a: b: c", "syntax 1:5", "key cannot start"},
                                    {"- a\nb: 1", "syntax 2:1", "line up"},
                                    {"  a: 1\nb: 2", "syntax 2:1", "line up"},
                                    {"a: *b", "syntax 1:4", "anchor"},
                                    {R"(a: "c:\q")", "syntax 1:7", "escape"},
                                    {"a: b\x04", "syntax 1:5", "U+0004"},
                                });
}

TEST(Yaml, RefusesWhatAValueCannotHold) {
  expect_refusals(
      Syntax::yaml,
      {
          {"a: 1\nb: {1: x, '1': y}\na: 3", "duplicate-key 3:1, duplicate-key 2:11", "line 1"},
          {"{<<: {}, <<: {}}", "duplicate-key 1:10", "<<"},
          {"{<<: 1}", "bad-merge 1:6", "the number 1"},
          {"[.nan, -.inf, 1e999]", "bad-number 1:2, bad-number 1:8, bad-number 1:15", ".nan"},
          {"[!x 1, !!int a, !!set {}]", "bad-tag 1:2, bad-tag 1:8, bad-tag 1:17", "!x"},
          {"a: {{name}}", "bad-key 1:5", "must be text"},
          {"a: 1\n---\nb: 2", "extra-document 2:1", "second document"},
          {"&a [*a]", "recursive-alias 1:5", "inside"},
      });
}

TEST(Json, ReadsAndLocates) {
  const Value value =
      parse("{\"é\": [1,-2.5e0 ,\n  true], \"b\":{\"c\":18446744073709551615}}", Syntax::json);
  EXPECT_EQ(to_json(value), R"({"é":[1,-2.5,true],"b":{"c":1.8446744073709552e+19}})");
  EXPECT_EQ(position(value["é"].location), "1:7");
  EXPECT_EQ(position(value["é"].items()[1].location), "1:10");
  EXPECT_EQ(position(value["é"].items()[2].location), "2:3");
  EXPECT_EQ(position(value.member("b")->key_location), "2:10");
  expect_readings(Syntax::json, {{" \n", "null"}, {"7", "7"}, {R"("\ud83d\ude00")", R"("😀")"}});
}

TEST(Json, RefusesBadSyntaxAtItsCause) {
  expect_refusals(Syntax::json, {
                                    {"[1, // c\n2]", "syntax 1:5", "no comments"},
                                    {"[1,\n]", "syntax 1:3", "no comma"},
                                    {R"({"a": 1,})", "syntax 1:8", "no comma"},
                                    {"[1 2]", "syntax 1:4", "comma is missing"},
                                    {R"({"a" 1})", "syntax 1:6", "colon is missing"},
                                    {R"({"a": })", "syntax 1:7", "value is missing"},
                                    {"{a: 1}", "syntax 1:2", "double quotes"},
                                    {"['a']", "syntax 1:2", "double quotes"},
                                    {"[\"a\n]", "syntax 1:2", "not closed"},
                                    {R"(["a\q"])", "syntax 1:4", "escape"},
                                    {"[[1]", "syntax 1:1", "never closed"},
                                    {"[1}", "syntax 1:3", "does not match"},
                                    {"{} x", "syntax 1:4", "more text"},
                                    {"[007]", "syntax 1:2", "number"},
                                    {"[NaN]", "syntax 1:2", "NaN"},
                                    {"[1e999]", "bad-number 1:2", "too large"},
                                    {R"({"a":1,"a":2})", "duplicate-key 1:8", "line 1"},
                                });
}

TEST(DocumentLimits, DepthCountsAfterAliases) {
  const std::string deepest = repeat("[", 128) + repeat("]", 128);
  for (const Syntax syntax : {Syntax::yaml, Syntax::json}) {
    EXPECT_EQ(to_json(parse(deepest, syntax)), deepest);
    expect_refusals(syntax, {{repeat("[", 100'000), "limit-exceeded 1:129", "128 levels"}});
  }
  const std::string aliased = "- &a " + repeat("[", 127) + repeat("]", 127) + "\n- [*a]";
  expect_refusals(Syntax::yaml, {{aliased, "limit-exceeded 2:4", "128 levels"},
                                 {repeat("- ", 100'000), "limit-exceeded 1:257", "128 levels"}});
}

TEST(DocumentLimits, SizeCountsAfterAliases) {
  std::string bomb = "- &a [x, x]\n";
  for (int level = 0; level < 40; ++level) {
    bomb += level % 2 == 0 ? "- &b [*a, *a]\n" : "- &a [*b, *b]\n";
  }
  const std::string long_text =
      "- &a " + repeat("x", limits::mebibyte) + "\n" + repeat("- *a\n", 64);
  expect_refusals(Syntax::yaml, {
                                    {bomb, "limit-exceeded 19:11", "2000000 nodes"},
                                    {long_text, "limit-exceeded 65:3", "64 MiB"},
                                    {std::string(limits::document_bytes + 1, ' '),
                                     "limit-exceeded 0:0", "16 MiB"},
                                });
}

TEST(DocumentLimits, AWideMapOnOneLineKeepsItsColumns) {
  std::string text = "{";
  for (int key = 199'999; key >= 100'000; --key) text += "\"é" + std::to_string(key) + "\":0,";
  text.back() = '}';
  const Value value = parse(text, Syntax::json);
  ASSERT_EQ(value.members().size(), 100'000U);
  EXPECT_EQ(value.members().front().key_location.column, 2U + 12U * 99'999U);
}

TEST(JsonLines, KeepsTheGoodLinesAndLocatesTheRest) {
  Diagnostics diagnostics;
  const std::vector<Value> values =
      parse_json_lines("{\"a\":1}\r\n \r\n{bad}\r\n\"\xE9\"\r\n\uFEFF [2]", "test", diagnostics);
  EXPECT_EQ(to_json(Value::list(values)), R"([{"a":1},[2]])");
  EXPECT_EQ(values.back().location.line, 5U);
  EXPECT_EQ(summary(diagnostics), "syntax 3:2, bad-encoding 4:2");
}

TEST(JsonLines, OneValueOverManyLinesIsOneFault) {
  Diagnostics diagnostics;
  EXPECT_TRUE(parse_json_lines("[\n {},\n {}\n]\n", "test", diagnostics).empty());
  EXPECT_EQ(summary(diagnostics), "syntax 1:1");
}

TEST(JsonLines, TheSizeLimitIsForEachLine) {
  Diagnostics diagnostics;
  const std::string text = "1\n2" + std::string(limits::document_bytes, ' ') + "\n3\n";
  EXPECT_EQ(to_json(Value::list(parse_json_lines(text, "test", diagnostics))), "[1,3]");
  EXPECT_EQ(summary(diagnostics), "limit-exceeded 2:1");
}

TEST(FileNames, SyntaxFollowsTheExtension) {
  EXPECT_EQ(syntax_of("a.YML"), Syntax::yaml);
  EXPECT_EQ(syntax_of("a.b.Json"), Syntax::json);
  EXPECT_EQ(syntax_of("a.yaml.txt"), std::nullopt);
}

TEST(FileNames, LitterIsRecognised) {
  for (const char* name :
       {"._a.yaml", "d/.DS_Store", ".a.yaml.swp", ".#a.yaml", "a.yaml~", "#a.yaml#", "a.BAK",
        "a.yaml.orig", "a.rej", "a.tmp", "Thumbs.db", "desktop.ini", "__MACOSX/",
        "a.yaml:Zone.Identifier", "~$a.yaml", "a.sync-conflict-1.yaml"}) {
    EXPECT_TRUE(is_litter(name)) << name;
  }
  for (const char* name : {"a.yaml", ".hidden/a.yaml", "bak.yaml", "a.tmp.json", "#1.yaml", ".."}) {
    EXPECT_FALSE(is_litter(name)) << name;
  }
}

class DocumentFiles : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = (fs::temp_directory_path() / "kithost-documents-XXXXXX").string();
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder = pattern;
  }
  void TearDown() override { fs::remove_all(folder); }

  std::string faults_of(const std::string& name) {
    Diagnostics diagnostics;
    read_document(folder / name, diagnostics);
    return summary(diagnostics);
  }

  fs::path folder;
};

TEST_F(DocumentFiles, AnUnknownExtensionIsYaml) {
  for (const char* name : {"a.txt", "a.json"}) std::ofstream(folder / name) << "a: 1";
  EXPECT_EQ(faults_of("a.txt"), "");
  EXPECT_EQ(faults_of("a.json"), "syntax 1:1");
}

TEST_F(DocumentFiles, OnlyAnOrdinaryFileOfAllowedSizeIsRead) {
  fs::create_directory(folder / "folder");
  fs::create_symlink("loop", folder / "loop");
  fs::create_symlink("missing", folder / "dangling");
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  for (const char* name : {"missing", "folder", "loop", "dangling", "pipe"}) {
    EXPECT_EQ(faults_of(name), "unreadable-file 0:0") << name;
  }
  std::ofstream(folder / "huge").close();
  fs::resize_file(folder / "huge", limits::document_bytes + 1);
  EXPECT_EQ(faults_of("huge"), "limit-exceeded 0:0");
}

TEST(JsonLines, MayComeFromAPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], "1\n2\n", 4), 4);
  close(ends[1]);
  Diagnostics diagnostics;
  const auto values = read_json_lines("/dev/fd/" + std::to_string(ends[0]), "pipe", diagnostics);
  close(ends[0]);
  EXPECT_EQ(to_json(Value::list(values)), "[1,2]");
}

}  // namespace
}  // namespace kithost::document_tests
