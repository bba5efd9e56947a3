#include <gmock/gmock.h>

#include <cstdlib>

#include "documents/schema.hpp"
#include "support.hpp"
#include "yaml/yaml.hpp"

namespace kithost::document_tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Schema compile(std::string_view text) {
  Diagnostics diagnostics;
  std::optional<Schema> schema = Schema::compile(parse(text), diagnostics);
  if (!schema) throw Error(diagnostics);
  return *schema;
}

/// The first diagnostic's message, and its hint after a bar.
std::string wording(const Diagnostics& diagnostics) {
  if (diagnostics.empty()) return {};
  return diagnostics.all().front().message + " | " + diagnostics.all().front().hint;
}

struct Check {
  std::string value;
  std::string summary;
  std::string words;
};

void expect_checks(std::string_view schema_text, const std::vector<Check>& checks) {
  const Schema schema = compile(schema_text);
  for (const Check& check : checks) {
    SCOPED_TRACE(check.value.substr(0, 80));
    Diagnostics diagnostics;
    const bool valid = schema.validate(parse(check.value), "a widget", diagnostics);
    EXPECT_EQ(valid, !diagnostics.has_errors());
    EXPECT_EQ(summary(diagnostics), check.summary);
    EXPECT_THAT(wording(diagnostics), HasSubstr(check.words));
  }
}

Value applied(std::string_view schema, std::string_view text) {
  Value value = parse(text);
  Diagnostics diagnostics;
  if (!compile(schema).apply(value, "a widget", diagnostics)) throw Error(diagnostics);
  return value;
}

/// Definitions d0 to d<count>, each written by `shape` with NEXT for a $ref to the next.
std::string chain(const std::string& shape, int count, std::string_view last) {
  std::string text = "$ref: '#/definitions/d0'\ndefinitions:\n";
  for (int index = 0; index < count; ++index) {
    std::string body = shape;
    for (auto at = body.find("NEXT"); at != std::string::npos; at = body.find("NEXT")) {
      body.replace(at, 4, "{$ref: '#/definitions/d" + std::to_string(index + 1) + "'}");
    }
    text += "  d" + std::to_string(index) + ": " + body + "\n";
  }
  return text + "  d" + std::to_string(count) + ": " + std::string(last);
}

TEST(SchemaSuite, PassesEveryCaseOfDraft7) {
  const char* data = std::getenv("KITHOST_PUBLIC_DATA");
  if (data == nullptr) GTEST_SKIP() << "KITHOST_PUBLIC_DATA is not set";
  int cases = 0;
  const auto folder = std::filesystem::path(data) / "json-schema-draft7";
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (syntax_of(file.path()) != Syntax::json) continue;
    Diagnostics faults;
    const auto groups = read_document(file.path(), faults);
    ASSERT_TRUE(groups) << render(faults);
    for (const Value& group : groups->items()) {
      const std::optional<Schema> schema = Schema::compile(group["schema"], faults);
      ASSERT_TRUE(schema) << render(faults);
      for (const Value& test : group["tests"].items()) {
        SCOPED_TRACE(test.location.to_string());
        Diagnostics diagnostics;
        EXPECT_EQ(schema->validate(test["data"], "it", diagnostics), test["valid"].as_bool());
        EXPECT_NE(diagnostics.has_errors(), test["valid"].as_bool());
        ++cases;
      }
    }
  }
  EXPECT_EQ(cases, 904);
}

TEST(SchemaCompile, RefusesMalformedSchemas) {
  const std::vector<Check> checks = {
      {"{minimun: 1}", "bad-schema 1:2", R"(did you mean "minimum"?)"},
      {"{$defs: {}}", "bad-schema 1:2", R"(did you mean "definitions"?)"},
      {"{type: int}", "bad-schema 1:8", R"(did you mean "integer"?)"},
      {"{type: [string, null]}", "bad-schema 1:17", "in quotes"},
      {"{items: {required: true}, maxItems: -1}", "bad-schema 1:20, bad-schema 1:37",
       "list of keys"},
      {"{properties: {a: string}}", "bad-schema 1:18", "must be a map"},
      {"{anyOf: []}", "bad-schema 1:9", "one or more"},
      {"{multipleOf: 0}", "bad-schema 1:14", "above 0"},
      {"{refersTo: 1}", "bad-schema 1:12", "kind"},
      {"{pattern: '(?=a)'}", "bad-schema 1:11", "look-around"},
      {"{$ref: '#/definitions/nme', definitions: {name: {}}}", "bad-schema 1:8", R"("name"?)"},
      {"{$ref: other.json}", "bad-schema 1:8", "points to nothing"},
      {"{$ref: '#/x-a', x-a: {typ: string}}", "bad-schema 1:23", R"("type"?)"},
      {"{$ref: '#'}", "bad-schema 1:8", "back to itself"},
      {"{anyOf: [{not: {$ref: '#'}}]}", "bad-schema 1:23", "back to itself"},
      {chain("NEXT", 300, "{}"), "limit-exceeded 259:9", "256"},
  };
  for (const Check& check : checks) {
    SCOPED_TRACE(check.value.substr(0, 80));
    Diagnostics diagnostics;
    EXPECT_FALSE(Schema::compile(parse(check.value), diagnostics));
    EXPECT_EQ(summary(diagnostics), check.summary);
    EXPECT_THAT(wording(diagnostics), HasSubstr(check.words));
  }
}

TEST(SchemaCompile, WarnsOfAConstraintBesideRef) {
  Diagnostics diagnostics;
  EXPECT_TRUE(
      Schema::compile(parse("{minimum: 1, $ref: '#/x-a', x-a: {format: any}}"), diagnostics));
  EXPECT_EQ(summary(diagnostics), "warning ignored-keyword 1:2");
}

TEST(SchemaMessages, NameKeysAndSuggestSpellings) {
  expect_checks(
      "{additionalProperties: false, required: [color], properties: {color: {}, a: {}, b: {}},"
      " dependencies: {a: [b]}}",
      {
          {"colr: 1", "unknown-key 1:1", R"(a widget has no key "colr" | did you mean "color"?)"},
          {"size: 1", "missing-key 1:1, unknown-key 1:1", R"(a widget needs the key "color")"},
          {"color: 1\na: 1", "missing-key 2:1", R"(needs the key "b", because it has "a")"},
      });
}

TEST(SchemaMessages, SayWhatAValueMustBe) {
  expect_checks(
      R"(properties:
          tick: {properties: {hz: {type: integer, minimum: 1, maximum: 240}}}
          name: {type: string, maxLength: 3, pattern: '^[a-z\u00e9]+$'}
          flag: {type: boolean}
          mode: {enum: [fast, slow]}
          step: {multipleOf: 0.1}
          tags: {uniqueItems: true, items: {type: string}})",
      {
          {"{name: ééé, step: 0.3, tick: {hz: 30.0}}", "", ""},
          {"tick: {hz: fast}", "wrong-type 1:12",
           R"("tick.hz" must be a whole number, not the text "fast")"},
          {"tick: {hz: '30'}", "wrong-type 1:12", "without quotes"},
          {"tick: {hz: 0}", "out-of-range 1:12", "must be at least 1 and at most 240, not 0"},
          {"tick: {hz: 1e30}", "out-of-range 1:12", "9223372036854775807"},
          {"name: 1.0", "wrong-type 1:7", "put it in quotes"},
          {"name: abcd", "out-of-range 1:7", "at most 3 characters, not 4"},
          {"name: A", "bad-value 1:7", "pattern"},
          {"flag: yes\nname:", "wrong-type 1:7, wrong-type 2:1", "write true"},
          {"mode: fsat", "not-allowed 1:7",
           R"("fast" or "slow", not "fsat" | did you mean "fast"?)"},
          {"step: 0.35", "bad-value 1:7", "multiple of 0.1"},
          {"tags: [a, 1, a]", "wrong-type 1:11, bad-value 1:14", R"("tags[1]" must be text)"},
      });
}

TEST(SchemaMessages, ComeFromTheBranchThatFitsBest) {
  expect_checks(
      R"(oneOf:
          - {type: string, minLength: 2}
          - {type: object, required: [kind, radius], properties: {kind: {const: circle}}}
          - {type: object, required: [kind], properties: {kind: {const: box}, side: {minimum: 1}}})",
      {
          {"x", "out-of-range 1:1", "at least 2 characters"},
          {"7", "wrong-type 1:1", "must be text or a map"},
          {"{kind: box, side: 0}", "out-of-range 1:19", R"("side")"},
          {"{kind: circle, side: 1}", "missing-key 1:1", R"("radius")"},
          {"{kind: bax}", "not-allowed 1:8",
           R"("circle" or "box", not "bax" | did you mean "box"?)"},
      });
  expect_checks("oneOf: [{required: [file]}, {required: [folder]}]",
                {
                    {"{}", "missing-key 1:1", R"(needs the key "file" or "folder")"},
                    {"{file: a, folder: b}", "bad-value 1:1", R"(both "file" and "folder")"},
                });
  expect_checks("anyOf: [{const: auto}, {type: integer}]",
                {
                    {"atuo", "not-allowed 1:1", R"(did you mean "auto"?)"},
                    {"1.5", "wrong-type 1:1", "whole number"},
                });
}

TEST(SchemaMessages, ANearMissInAnOpenMapIsAWarning) {
  expect_checks("properties: {color: {}}", {
                                               {"colr: 1", "warning unknown-key 1:1", "color"},
                                               {"{colr: 1, color: 2}", "", ""},
                                               {"other: 1", "", ""},
                                           });
  for (const char* schema :
       {"{properties: {a: {properties: {color: {}}, additionalProperties: true}}}",
        "{properties: {a: {allOf: [{properties: {color: {}}}, {properties: {colr: {}}}]}}}",
        "{allOf: [properties: {a: {properties: {color: {}}}}, properties: {a: {required: "
        "[colr]}}]}"}) {
    expect_checks(schema, {{"a: {colr: 1}", "", ""}});
  }
}

TEST(SchemaReferences, ComeOnlyFromBranchesThatHold) {
  const Schema schema = compile(R"(
    propertyNames: {refersTo: slot}
    additionalProperties:
      allOf: [{refersTo: part}, {refersTo: part}]
      anyOf:
        - {properties: {id: {refersTo: wrong}}, required: [absent], type: object}
        - {properties: {id: {refersTo: asset}}})");
  std::vector<Reference> references;
  Diagnostics diagnostics;
  ASSERT_TRUE(schema.validate(parse("a: x\nb: {id: y}"), "it", diagnostics, &references));
  std::vector<std::string> found;
  found.reserve(references.size());
  for (const Reference& reference : references) {
    found.push_back(reference.kind + ' ' + reference.id + ' ' + position(reference.location));
  }
  EXPECT_THAT(found, ElementsAre("slot a 1:1", "part x 1:4", "slot b 2:1", "asset y 2:9"));
  EXPECT_EQ(schema.referred_kinds().size(), 5U);
}

TEST(SchemaDefaults, FillAtAnyDepth) {
  const char* schema = R"(
    definitions: {cell: {type: object, properties: {n: {default: 1}}}}
    properties:
      list: {items: {$ref: '#/definitions/cell'}}
      given: {$ref: '#/definitions/cell', default: {m: 2}}
      open:
        patternProperties: {^p: {properties: {p: {default: 3}}}}
        additionalProperties: {$ref: '#/definitions/cell'}
    allOf:
      - {if: {required: [mode]}, then: {properties: {t: {default: 4}}}}
      - {properties: {mode: {default: a}}}
    oneOf:
      - {required: [absent], properties: {no: {default: 5}}}
      - {properties: {yes: {default: 6}}})";
  EXPECT_EQ(applied(schema, "{list: [{}, {n: 0}], open: {p1: {}, q: {}}}"),
            parse("{list: [{n: 1}, {n: 0}], open: {p1: {p: 3}, q: {n: 1}}, given: {m: 2, n: 1},"
                  " mode: a, t: 4, yes: 6}"));
}

TEST(SchemaDefaults, MakeOnlyMapsThatGainSomethingAndRequireNothing) {
  const Value value = applied(R"(properties:
    tick: {type: object, properties: {hz: {default: 30}}}
    bare: {type: object, properties: {hz: {}}}
    strict: {type: object, required: [id], properties: {hz: {default: 30}}})",
                              "\n\n\n  {}");
  EXPECT_EQ(value, parse("tick: {hz: 30}"));
  EXPECT_EQ(position(value["tick"].location), "4:3");
  EXPECT_EQ(position(value["tick"]["hz"].location), "2:53");
}

TEST(SchemaDefaults, AnEmptyKeyBecomesTheOnlyThingItCanBe) {
  EXPECT_EQ(applied("{type: object, properties: {a: {default: 1}}}", ""), parse("a: 1"));
  EXPECT_EQ(applied("properties: {a: {type: array}, b: {type: [object, 'null']}}", "a:\nb:"),
            parse("{a: [], b: null}"));
  EXPECT_EQ(
      applied("anyOf: [{type: string}, {properties: {a: {type: array}, b: {default: 1}}}]", "a:"),
      parse("{a: [], b: 1}"));
}

TEST(SchemaDefaults, EndUnderRecursion) {
  EXPECT_EQ(applied("{type: object, properties: {n: {default: 1}, next: {$ref: '#'}}}", "next: {}"),
            parse("{n: 1, next: {n: 1}}"));
  EXPECT_EQ(applied("properties: {next: {$ref: '#', default: {}}}", "{}"), parse("next: {}"));
}

TEST(SchemaLimits, ABlowUpIsRefused) {
  expect_checks(chain("{anyOf: [NEXT, NEXT]}", 60, "{type: string}"),
                {{"1", "limit-exceeded 1:1", "steps"}});

  Value value = parse("{}");
  Diagnostics diagnostics;
  const Schema schema =
      compile(chain("{type: object, properties: {a: NEXT, b: NEXT}}", 60, "{default: 1}"));
  EXPECT_FALSE(schema.apply(value, "it", diagnostics));
  EXPECT_EQ(summary(diagnostics), "limit-exceeded 1:1");
}

TEST(SchemaLimits, ADeepTreeOfAlternativesIsNoBlowUp) {
  const char* schema = R"(anyOf:
    - {type: integer}
    - {type: object, properties: {arg: {$ref: '#'}, op: {const: a}}}
    - {type: object, properties: {arg: {$ref: '#'}, op: {const: b}}})";
  const std::string open = repeat("{op: b, arg: ", 120);
  const std::string close = repeat("}", 120);
  expect_checks(schema, {{open + "1" + close, "", ""},
                         {open + "x" + close, "wrong-type 1:1561", R"("...arg.arg)"}});
  EXPECT_EQ(applied(schema, open + "1" + close), parse(open + "1" + close));
}

TEST(SchemaLimits, ALongListIsCheckedForRepeats) {
  Value list = Value::list();
  for (int number = 0; number < 100'000; ++number) list.push_back(number);
  list.push_back(5.0);
  Diagnostics diagnostics;
  EXPECT_FALSE(compile("uniqueItems: true").validate(list, "it", diagnostics));
  EXPECT_THAT(wording(diagnostics), HasSubstr("repeats entry 6"));
}

}  // namespace
}  // namespace kithost::document_tests
