#include "documents/documents.hpp"
#include "support/kits.hpp"
#include "yaml/yaml.hpp"

namespace kithost::test::loading {
namespace {

constexpr std::string_view head = "id: a\nversion: 1.0.0\nlibrary: a\nabi: \"1.0\"\n";

ManifestPtr parse(const std::string& text, Diagnostics& faults) {
  return parse_manifest(parse_document(text, Syntax::yaml, "kit.yaml", faults).value(), "a",
                        faults);
}

ManifestPtr sound(const std::string& body) {
  Diagnostics faults;
  ManifestPtr manifest = parse(std::string(head) + body, faults);
  if (!faults.empty()) throw Error(faults);
  return manifest;
}

struct Slip {
  const char* text;
  const char* code;
  int line;  ///< Within `text`.
  const char* words;
};

void expect_refused(std::string_view before, std::initializer_list<Slip> slips) {
  for (const Slip& slip : slips) {
    SCOPED_TRACE(slip.text);
    Diagnostics faults;
    EXPECT_EQ(parse(std::string(before) + slip.text, faults), nullptr);
    const auto line = std::ranges::count(before, '\n') + slip.line;
    EXPECT_EQ(located(faults), Lines{fmt::format("{} kit.yaml:{}", slip.code, line)});
    EXPECT_THAT(wording(faults), HasSubstr(slip.words));
  }
}

TEST(Manifest, RefusesSlipsInItsIdentity) {
  expect_refused("", {
                         {"version: 1.0.0", "missing-key", 1, "\"id\""},
                         {"id: a", "missing-key", 1, "\"version\""},
                         {"[id, version]", "wrong-type", 1, "map"},
                         {"version: 1.0.0\nid: my kit", "bad-name", 2, "cannot name a kit"},
                         {"version: 1.0.0\nid: ../a", "bad-name", 2, "start with a letter"},
                         {"version: 1.0.0\nid: host", "bad-name", 2, "the host's own"},
                         {"id: a\nversion: 1.0", "bad-version", 2, "three numbers"},
                         {"id: a\nversion: latest", "bad-version", 2, "three numbers"},
                     });
}

TEST(Manifest, RefusesSlipsInItsLibraryAndDependencies) {
  expect_refused("id: a\nversion: 1.0.0\n",
                 {
                     {"library: a", "missing-key", 1, "abi: \"1."},
                     {"library: a\nabi: one", "bad-version", 2, "not an ABI version"},
                     {"library: a\nabi: 1.0", "wrong-type", 2, "quotes"},
                     {"library: ../a\nabi: \"1.0\"", "bad-name", 1, "a library"},
                     {"verbs: {go: {}}", "missing-key", 1, "needs code"},
                     {"listens: [x]", "missing-key", 1, "needs code"},
                     {"require: {b: \"^1\"}", "unknown-key", 1, "did you mean \"requires\"?"},
                     {"requires: [b]", "wrong-type", 1, "requires: {ID: \"^1.0\"}"},
                     {"requires: {b: 1.10}", "bad-version", 1, "quotes"},
                     {"requires: {b: newest}", "bad-version", 1, "as npm does"},
                     {"requires: {b: {version: \"^1\"}}", "wrong-type", 1, "text"},
                     {"requires: {b: \"^1\"}\noptional: {b: \"^1\"}", "duplicate-name", 2, "both"},
                 });
}

TEST(Manifest, KeysStandsForAClosedObjectWhereverASchemaCanStand) {
  // The other uses of the word name a property, a default's key and an argument.
  constexpr const char* pattern =
      "config: {{{0}: {{keys: {{type: object, default: {{keys: 1}}}}, b: {{items: {{{0}: "
      "{{}}}}}}}}}}\n"
      "content: {{c: {{file: c, schema: {{anyOf: [{{{0}: {{}}}}], definitions: {{d: {{{0}: "
      "{{}}}}}}}}}}}}\n"
      "extends: {{c: {{e: {{{0}: {{}}}}}}}}\n"
      "state: {{s: {{type: list, fields: {{v: {{type: value, schema: {{{0}: {{}}}}}}}}}}}}\n"
      "verbs: {{go: {{args: {{keys: i32, to: {{{0}: {{}}}}}}}}}}\n";
  const auto source_with = [&](const char* words) {
    return sound(fmt::format(pattern, words))->source;
  };
  EXPECT_EQ(source_with("keys"),
            source_with("type: object, additionalProperties: false, properties"));
  EXPECT_EQ(sound("config: {type: [object, string], keys: {}}")->source["config"]["type"],
            Value::list({"object", "string"}));
  expect_refused(head, {{"config:\n  keys: [a, b]", "wrong-type", 2, "give each key a schema"},
                        {"config:\n  keys: {}\n  properties: {}", "bad-value", 3, "beside"},
                        {"config:\n  keys:\n    a: {typ: integer}", "bad-schema", 3, "typ"}});
}

TEST(Manifest, RefusesSlipsInItsDeclarations) {
  expect_refused(
      head, {
                {"events:\n  9lives: {}", "bad-name", 2, "an event"},
                {"events:\n  a-b: {}\n  a_b: {}", "duplicate-name", 3, "declared twice"},
                {"components: {lid: {}}\nevents:\n  lid-added: {}", "duplicate-name", 3, "X-added"},
                {"events:\n  e:\n    fields: {size: i32}\n    narrate: \"{sise}\"", "unknown-field",
                 4, "did you mean \"size\"?"},
                {"verbs:\n  v: {kind: quarry}", "not-allowed", 2, "query"},
                {"verbs:\n  v: {kind: condition, result: i32}", "unknown-key", 2, "kind: query"},
                {"verbs:\n  v:\n    args: {size: i32}\n    primary: sise", "unknown-field", 4,
                 "did you mean \"size\"?"},
                {"verbs:\n  v:\n    refusals: {not now: Later.}", "bad-name", 3, "a refusal"},
                {"services:\n  s: {}", "missing-key", 2, "functions"},
                {"services:\n  s:\n    functions: {a.b: {}}", "bad-name", 3, "a function"},
                {"systems:\n  s: {phase: late}", "not-allowed", 2, "late-update"},
                {"systems:\n  s: {every: 2, hz: 5}", "bad-value", 2, "not both"},
                {"systems:\n  s: {every: 0}", "out-of-range", 2, "1"},
                {"events:\n  e: {fields: {x: i32}, narrate: '{x'}", "bad-value", 2, "no \"}\""},
                {"content:\n  c: {file: 3}", "wrong-type", 2, "text"},
                {"content:\n  c: {}", "missing-key", 2, "either"},
                {"content:\n  c: {file: c, folder: c}", "missing-key", 2, "either"},
                {"content:\n  c: {file: c.yaml}", "bad-name", 2, "no extension"},
                {"content:\n  c: {folder: ../c}", "bad-name", 2, "folder"},
                {"config:\n  type: strng", "bad-schema", 2, "string"},
                {"content: {notes: {file: notes}}\nmoddable: [note]", "unknown-name", 2,
                 "did you mean \"notes\"?"},
            });
}

TEST(Manifest, RefusesSlipsInItsFields) {
  expect_refused(
      std::string(head) + "components:\n  c:\n    fields:\n      ",
      {
          {"x: int", "unknown-type", 1, "did you mean \"i32\"?"},
          {"x: string", "unknown-type", 1, "did you mean \"text\"?"},
          {"x: quaternion", "unknown-type", 1, "the types are bool"},
          {"x: {default: 1}", "unknown-type", 1, "needs a type"},
          {"Big: i32", "bad-name", 1, "small letter"},
          {"x: {type: i32, defualt: 1}", "unknown-key", 1, "did you mean \"default\"?"},
          {"x: {type: i32, mutable: true}", "unknown-key", 1, "mutable"},
          {"x: {type: i32, summary: 4}", "wrong-type", 1, "text"},
          {"x: {type: i32, default: many}", "wrong-type", 1, "the default"},
          {"x: {type: u8, default: 256}", "out-of-range", 1, "255"},
          {"x: {type: u8, minimum: -1}", "out-of-range", 1, "does not fit u8"},
          {"x: {type: f32, default: 1e39}", "out-of-range", 1, "does not fit f32"},
          {"x: {type: name, enum: [up, down], default: dwon}", "not-allowed", 1, "down"},
          {"x: {type: i32, minimum: 5, maximum: 1}", "out-of-range", 1, "above the maximum"},
          {"x: {type: i32, minimum: 5}", "missing-key", 1, "outside its bounds"},
          {"x: {type: name, enum: [low, 2]}", "wrong-type", 1, "quotes"},
          {"x: {type: list, items: null}", "missing-key", 1, "`items` or `fields`"},
          {"x: {type: list, items: {fields: {}}}", "missing-key", 1, "`items` or `fields`"},
          {"x: list", "missing-key", 1, "`items` or `fields`"},
          {"x: {type: list, items: int}", "unknown-type", 1, "i32"},
      });
  expect_refused(head, {{"verbs: {v: {args: {to: {type: entity, default: bob}}}}", "not-allowed", 1,
                         "\"self\" or \"actor\""}});
}

TEST(Manifest, ReportsEveryFaultAtOnce) {
  Diagnostics faults;
  parse("id: a b\nversion: 1\nsumary: x\nstate: {x: int}\n", faults);
  EXPECT_THAT(located(faults),
              ::testing::UnorderedElementsAre("bad-name kit.yaml:1", "bad-version kit.yaml:2",
                                              "unknown-key kit.yaml:3", "unknown-type kit.yaml:4"));
}

TEST(Manifest, AllowsSixtyFourFieldsAndNoMore) {
  std::string body = "state:\n";
  for (int field = 0; field < 64; ++field) body += fmt::format("  f{}: u8\n", field);
  EXPECT_EQ(sound(body)->declarations.at(0).record->size(), 64U);
  Diagnostics faults;
  parse(std::string(head) + body + "  last: u8\n", faults);
  EXPECT_EQ(located(faults), Lines{"limit-exceeded kit.yaml:70"});
}

TEST(Manifest, TakesArgumentsAsJsonSchema) {
  const ManifestPtr kit = sound(R"(
verbs:
  v:
    args:
      type: object
      required: [count]
      properties: {count: {type: integer}, way: {type: string, enum: [up]}, rest: {type: array}}
)");
  const Declaration& verb = kit->declarations.at(0);
  EXPECT_EQ(verb.layout, "count:i64@0 way:name@8 rest:value@16");
  EXPECT_TRUE(verb.record->find("count")->is_required);
  EXPECT_FALSE(verb.record->find("way")->is_required);
}

TEST(FieldLayout, KeepsTheWrittenOrderAndNeverUsesEarlierPadding) {
  const ManifestPtr kit = sound(
      "state: {z: u8, y: u16, x: bool, w: f64, v: u8, u: text, t: {type: list, fields: {b: u8, a: "
      "i32}}}");
  const Declaration& state = kit->declarations.at(0);
  EXPECT_EQ(state.layout,
            "z:u8@0 y:u16@2 x:bool@4 w:f64@8 v:u8@16 u:text@24 t:list@40 t/b:u8@0 t/a:i32@4");
  EXPECT_EQ(state.record->size(), 64U);
}

TEST(Manifest, AnOldNameCannotBeUsedAgain) {
  expect_refused(std::string(head),
                 {{"components: {a: {}, b: {renamedFrom: a}}", "duplicate-name", 1, "still has"}});
}

TEST(Manifest, PromptsAndResourcesNameOnlyWhatIsThere) {
  sound(
      "verbs: {v: {kind: query}}\nresources: {r: {query: v}}\n"
      "prompts: {p: {args: {who: {}}, text: '{a: 1} for ${who}'}}");
  expect_refused(head,
                 {{"prompts: {p: {args: {who: {}}, text: '${woh}'}}", "unknown-field", 1, "who"},
                  {"prompts: {p: {text: '${who'}}", "bad-value", 1, "no \"}\""},
                  {"prompts: {p: {}}", "missing-key", 1, "text"},
                  {"resources: {r: {query: v}}", "unknown-verb", 1, "no query"},
                  {"verbs: {v: {kind: query, args: {a: i32}}}\nresources: {r: {query: v}}",
                   "missing-key", 2, "no argument"}});
}

TEST(Manifest, AnArgumentsSchemaMayReferWithinItself) {
  const ManifestPtr kit = sound(
      "verbs: {v: {args: {a: {type: array, items: {$ref: '#/definitions/n'}, "
      "definitions: {n: {type: integer}}}}}}");
  Diagnostics faults;
  EXPECT_TRUE(kit->declarations.at(0).schema.validate(yaml("{a: [1]}"), "v", faults));
  EXPECT_FALSE(kit->declarations.at(0).schema.validate(yaml("{a: [x]}"), "v", faults));
}

// The host tells which version of a record it was given by its size alone.
TEST(FieldLayout, GrowsWithEveryAddedFieldAndMovesNoOldOne) {
  const Lines types = {"bool", "u16", "i32", "f64", "text", "value"};
  for (const std::string& first : types) {
    for (const std::string& second : types) {
      const std::string fields = fmt::format("a: {}, b: {}", first, second);
      SCOPED_TRACE(fields);
      const Declaration before = sound("state: {" + fields + "}")->declarations.at(0);
      const Declaration after = sound("state: {" + fields + ", c: u8}")->declarations.at(0);
      EXPECT_GE(after.record->find("c")->offset, before.record->size());
      EXPECT_TRUE(after.record->had_size(before.record->size()));
      EXPECT_THAT(after.layout, ::testing::StartsWith(before.layout + " "));
    }
  }
}

}  // namespace
}  // namespace kithost::test::loading
