#include <algorithm>
#include <random>

#include "authoring/host.hpp"
#include "documents/support.hpp"
#include "editing/game_edit.hpp"
#include "support/sandbox.hpp"
#include "yaml/editor.hpp"

namespace kithost::document_tests {
namespace {

DocumentEditor open(const std::string& bytes, Syntax syntax = Syntax::yaml) {
  Diagnostics diagnostics;
  std::optional<DocumentEditor> editor = DocumentEditor::open(bytes, syntax, "test", diagnostics);
  if (!editor) throw Error(diagnostics);
  return std::move(*editor);
}

/// The text after "a.b=YAML", or after "a.b" is removed; else the refusal's summary.
std::string edited(const std::string& bytes, std::string_view edit, Syntax syntax = Syntax::yaml) {
  DocumentEditor editor = open(bytes, syntax);
  const std::size_t equals = edit.find('=');
  const KeyPath path = parse_key_path(edit.substr(0, equals)).value_or(KeyPath());
  Diagnostics diagnostics;
  const bool is_done = equals == std::string_view::npos
                           ? editor.remove(path, diagnostics)
                           : editor.set(path, parse(edit.substr(equals + 1)), diagnostics);
  if (is_done) return editor.bytes();
  EXPECT_EQ(editor.bytes(), bytes);
  EXPECT_EQ(editor.value(), parse(bytes, syntax));
  return summary(diagnostics);
}

struct Case {
  const char* before;
  const char* edit;
  const char* after;
};

void expect(std::initializer_list<Case> cases, Syntax syntax = Syntax::yaml) {
  for (const Case& each : cases) {
    EXPECT_EQ(edited(each.before, each.edit, syntax), each.after) << each.edit << " in\n"
                                                                  << each.before;
  }
}

TEST(Editing, ReplacesAValueAndKeepsWhatIsAroundIt) {
  expect({
      {"a:   1   # one\nb: 2\n", "a=5", "a:   5   # one\nb: 2\n"},
      {"a: 0x10\n", "a=16", "a: 0x10\n"},
      {"a: # none\nb: 2\n", "a=5", "a: 5 # none\nb: 2\n"},
      {"a: # none\nb: 2\n", "a.x=5", "a: # none\n  x: 5\nb: 2\n"},
      {"a: {} # none\n", "a.x=5", "a: # none\n  x: 5\n"},
      {"a: {}\nb: {c: 1}\n", "a.x.y=5", "a: {x: {y: 5}}\nb: {c: 1}\n"},
      {"'é #': \"x # y\" # z\n", "é #=no", "'é #': \"no\" # z\n"},
      {"a: one\n  two\n\n  three # c\nb: 2\n", "a=x", "a: x # c\nb: 2\n"},
      {"a: |\n  # text\n\n  more\n# c\nb: 2\n", "a=x", "a: x\n# c\nb: 2\n"},
      {"a: >- # c\n  text\nb: 2\n", "a=x", "a: x # c\nb: 2\n"},
      {"a: # c\n  # d\n  x: 1 # gone\nb: 2\n", "a=5", "a: 5 # c\n  # d\nb: 2\n"},
      {"a:\n- 1\n- 2\n", "a=[3, 4]", "a:\n- 3\n- 4\n"},
      {"a:\n- 1\n", "a={x: 1}", "a:\n  x: 1\n"},
      {"- a: 1\n  b: 2\n- 3\n", "0={c: 1, d: 2}", "- c: 1\n  d: 2\n- 3\n"},
      {"a: &x !!str 1\n", "a=2", "a: &x 2\n"},
      {"{a, b: , c: [x: 1]}", "a=1", "{a: 1, b: , c: [x: 1]}"},
      {"{a, b: , c: [x: 1]}", "c.0.y=2", "{a, b: , c: [{x: 1, y: 2}]}"},
      {"? a\n: 1\n? b\n", "b=2", "? a\n: 1\n? b\n: 2\n"},
  });
}

TEST(Editing, AddsInTheStyleOfTheFile) {
  expect({
      {"", "a.b=1", "a:\n  b: 1\n"},
      {"# only\n", "a=1", "# only\na: 1\n"},
      {"# only", "a=1", "# only\na: 1"},
      {"%YAML 1.2\n---\n# c\n...\n", "a=1", "%YAML 1.2\n---\n# c\na: 1\n...\n"},
      {"---\na: 1\n...\n", "b=2", "---\na: 1\nb: 2\n...\n"},
      {"--- {}\n", "a=1", "---\na: 1\n"},
      {"a:\n    b: 1\n", "c.d.e=2", "a:\n    b: 1\nc:\n    d:\n        e: 2\n"},
      {"a:\n- 1\n", "b=[{c: 1}]", "a:\n- 1\nb:\n- c: 1\n"},
      {"a:\n  b: 1\n    # of b\n\n# of c\nc: 1\n", "a.d=2",
       "a:\n  b: 1\n    # of b\n  d: 2\n\n# of c\nc: 1\n"},
      {"a: |+\n  text\n\n", "b=1", "a: |+\n  text\n\nb: 1\n"},
      {"  - 1\n", "-=2", "  - 1\n  - 2\n"},
      {"a:\n", "a.-=1", "a: [1]\n"},
      {"{ a: 1 }", "b=[1, 2]", "{ a: 1, b: [1, 2] }"},
      {"a: [\n  1 # one\n]\n", "a.1=2", "a: [\n  1, # one\n  2\n]\n"},
      {"a: [\n  1,\n]\n", "a.1=2", "a: [\n  1,\n  2,\n]\n"},
      {"a: [ # none\n  ]\n", "a.0=2", "a: [2 # none\n  ]\n"},
      {"a: 1\n", "b\\.c=2", "a: 1\nb.c: 2\n"},
  });
}

TEST(Editing, RemovesAnEntryWithItsOwnCommentsOnly) {
  expect({
      {"# top\na: 1 # gone\n# of b\nb: 2\n", "a", "# top\n# of b\nb: 2\n"},
      {"a: 1\nb:\n  # gone\n  c: 2", "b", "a: 1"},
      {"a: # c\n  b: 1\nd: 2\n", "a.b", "a: {} # c\nd: 2\n"},
      {"a:\n- 1\n", "a.0", "a: []\n"},
      {"# c\na: 1\n", "a", "# c\n{}\n"},
      {"- a: 1\n  b: 2\n", "0.a", "- b: 2\n"},
      {"- a: 1\n  # of b\n  b: 2\n", "0.a", "-\n  # of b\n  b: 2\n"},
      {"[1, 2, 3]", "0", "[2, 3]"},
      {"[1, 2, 3]", "2", "[1, 2]"},
      {"{ a: 1 } # c", "a", "{} # c"},
      {"[\n  1, # one\n  2 # two\n]", "1", "[\n  1 # one\n]"},
      {"[1, 2,\n 3]", "1", "[1,\n 3]"},
      {"a: 1\n", "b.c", "a: 1\n"},
      {"a: |\n  text\nb: 1\n  # c\n", "b", "a: |\n  text\n# c\n"},
  });
}

TEST(Editing, EditsJson) {
  expect(
      {
          {"", "a=[1]", "{\n  \"a\": [\n    1\n  ]\n}\n"},
          {"{\n\t\"a\": {}\n}", "a.b=x", "{\n\t\"a\": {\n\t\t\"b\": \"x\"\n\t}\n}"},
          {"{\n \"a\": 1\n}\n", "b.c=2", "{\n \"a\": 1,\n \"b\": {\n  \"c\": 2\n }\n}\n"},
          {"{\n \"a\": 1,\n \"b\": 2\n}\n", "b", "{\n \"a\": 1\n}\n"},
          {"{\n \"a\": [1, 2]\n}", "a=[2, 1]", "{\n \"a\": [2, 1]\n}"},
          {R"({"a": "#\"}"})", "b={c: 1, d: 2}", R"({"a": "#\"}", "b": {"c": 1, "d": 2}})"},
          {R"({"a":1})", "b=[1, 2]", R"({"a":1,"b":[1,2]})"},
          {R"({"\ud83d\ude00":1})", "😀=2", R"({"\ud83d\ude00":2})"},
      },
      Syntax::json);
}

TEST(Editing, RefusesWhatItCannotKeep) {
  const char* shared = "a: &x {n: {m: 1}}\nb: *x\nc:\n  <<: *x\n  d: 1\n";
  expect({
      {shared, "b.n=2", "cannot-edit 2:4"},
      {shared, "c.n.m=2", "cannot-edit 4:3"},
      {shared, "c.n", "cannot-edit 4:3"},
      {shared, "a.n=2", "cannot-edit 1:8"},
      {shared, "a", "cannot-edit 1:1"},
      {shared, "b=2", "a: &x {n: {m: 1}}\nb: 2\nc:\n  <<: *x\n  d: 1\n"},
      {shared, "c.n=2", "a: &x {n: {m: 1}}\nb: *x\nc:\n  <<: *x\n  d: 1\n  n: 2\n"},
      {"a: 1\n", "a.b=2", "cannot-edit 1:4"},
      {"a: [1]\n", "a.2=2", "cannot-edit 1:4"},
      {"a: [1]\n", "a.b=2", "cannot-edit 1:4"},
      {"[a: # c\n  1]", "0.b=2", "cannot-edit 1:5"},
  });
}

std::string widened(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Editing, KeepsLineEndsAndWritesUtf8) {
  expect({
      {"\xEF\xBB\xBFx: 1\r\n", "b.c=2", "\xEF\xBB\xBFx: 1\r\nb:\r\n  c: 2\r\n"},
      {"a: 1\rb: 2", "c=3", "a: 1\rb: 2\rc: 3"},
      {"a: 1\nb: 2\r\nc: 3\r\n", "d=4", "a: 1\nb: 2\r\nc: 3\r\nd: 4\r\n"},
  });
  for (const bool big : {false, true}) {
    EXPECT_EQ(edited(widened(u"\uFEFFa: 😀\r\n", big), "é=😀", Syntax::yaml),
              "\uFEFFa: 😀\r\né: 😀\r\n");
    EXPECT_EQ(edited(widened(u"\uFEFF", big), "a=1"), "\uFEFFa: 1\n");
  }
}

const std::vector<std::string>& awkward_texts() {
  static const std::vector<std::string> texts = {
      "",     " ",    "no",   "On",  "null", "~",      "true",   "1.0",  "0x1f", "1e3",
      ".inf", "a: b", "a:",   "#x",  "a #b", "- a",    "-",      "? a",  "[a",   "a, b",
      "a]",   "{a}",  "*a",   "&a",  "!a",   "|",      ">",      "%a",   "@a",   "'",
      "\"",   "a\\",  "<<",   "---", "...",  "a\nb\n", "\ta",    "a ",   "\x01", "\u0085",
      "é😀",  "it's", "a  b", "```", "a?",   "\u00A0", "\uFEFF", "\r\n", "plain"};
  return texts;
}

TEST(YamlWriter, WritesTextThatReadsBackAsItself) {
  for (const std::string& text : awkward_texts()) {
    const Value inner = Value::map({{text, text}});
    for (const Value& value : {Value(text), inner, Value::list({text, inner})}) {
      EXPECT_EQ(parse(to_yaml(value)), value) << to_yaml(value);
    }
  }
}

TEST(YamlWriter, KeepsOrderAndBreaksOnlyWhatIsLong) {
  const std::string word(50, 'w');
  const std::string text = "on: \"no\"\nat: [1, 2.0]\nnone: {}\nrules:\n  - when: {a: null}\n" +
                           ("    then: [" + word + "]\n    else: " + word + "\n");
  EXPECT_EQ(to_yaml(parse(text)), text);
}

/// Writes documents in every style at once. A comment is numbered, and belongs to the entry inside
/// which or at the end of whose line it stands.
class Generator {
 public:
  struct Comment {
    std::string text;
    KeyPath owner;
  };

  explicit Generator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }

  Value value(int depth) {
    switch (below(depth > 0 ? 7 : 4)) {
      case 0: return {};
      case 1: return static_cast<int>(below(100)) - 50;
      case 2: return "word";
      case 3: return text();
      case 4: {
        Value list = Value::list();
        for (std::size_t count = below(4); count > 0; --count) list.push_back(value(depth - 1));
        return list;
      }
      default: return map(depth, below(4));
    }
  }

  Value map(int depth, std::size_t count) {
    Value map = Value::map();
    for (; count > 0; --count) {
      const std::string key = below(4) == 0 ? text() : "k" + std::to_string(below(9));
      map.set(key, value(depth - 1));
    }
    return map;
  }

  std::string document(const Value& root) {
    text_ = below(3) == 0 ? "---\n" : "";
    block(root, {}, below(4) == 0 ? 2 : 0, false);
    if (below(3) == 0) text_ += comment({}) + '\n';
    return text_;
  }

  /// To something that is there, or one step further.
  KeyPath path(const Value& root) {
    KeyPath path;
    for (const Value* at = &root; at != nullptr && (path.empty() || below(4) != 0);
         at = find_at(root, path)) {
      const std::size_t size = at->members().size() + at->items().size();
      const std::size_t index = below(size + 1);
      if (at->is_list()) {
        path.push_back(std::to_string(index));
      } else if (at->is_map() || at->is_null()) {
        path.push_back(index < size ? at->members()[index].key : "new");
      } else {
        break;
      }
    }
    return path;
  }

  std::vector<Comment> comments;

 private:
  std::string text() { return awkward_texts()[below(awkward_texts().size())]; }

  std::string comment(const KeyPath& owner) {
    comments.push_back({"# note " + std::to_string(comments.size()) + ": [a, 'b", owner});
    return comments.back().text;
  }

  void end_line(const KeyPath& owner) {
    if (below(3) == 0) text_ += ' ' + comment(owner);
    text_ += '\n';
  }

  static std::string scalar(const Value& value) {
    std::string text = to_yaml(value);
    text.pop_back();
    return text;
  }

  template <typename Write>
  static void each_entry(const Value& value, KeyPath path, const Write& write) {
    path.emplace_back();
    for (const Member* member : value.members_as_written()) {
      path.back() = member->key;
      write(scalar(member->key) + ':', member->value, path);
    }
    for (std::size_t index = 0; index < value.items().size(); ++index) {
      path.back() = std::to_string(index);
      write("", value.items()[index], path);
    }
  }

  void flow(const Value& value, const KeyPath& path, std::size_t column) {
    if (!value.is_map() && !value.is_list()) {
      text_ += scalar(value);
      return;
    }
    const bool spreads = below(3) == 0;
    std::size_t left = value.members().size() + value.items().size();
    text_ += value.is_map() ? '{' : '[';
    if (spreads) end_line(path);
    each_entry(value, path, [&](const std::string& key, const Value& inner, const KeyPath& at) {
      if (spreads) text_.append(column + 1, ' ');
      text_ += key.empty() ? key : key + ' ';
      flow(inner, at, column + 1);
      if (--left > 0 || below(4) == 0) text_ += spreads ? "," : ", ";
      if (spreads) end_line(at);
    });
    if (spreads) text_.append(column, ' ');
    text_ += value.is_map() ? '}' : ']';
  }

  void block(const Value& value, const KeyPath& path, std::size_t column, bool follows_dash) {
    each_entry(value, path, [&](const std::string& key, const Value& inner, const KeyPath& at) {
      if (!std::exchange(follows_dash, false)) {
        if (below(5) == 0) text_ += '\n';
        if (below(4) == 0) text_ += std::string(column, ' ') + comment(path) + '\n';
        text_.append(column, ' ');
      }
      text_ += key.empty() ? "-" : key;
      block_value(inner, at, column, key.empty());
    });
  }

  void block_value(const Value& value, const KeyPath& path, std::size_t column, bool is_item) {
    const bool is_block = value.members().size() + value.items().size() > 0 && below(3) != 0;
    if (is_block && is_item && below(2) == 0) {
      text_ += ' ';
      block(value, path, column + 2, true);
    } else if (is_block) {
      end_line(path);
      block(value, path, column + below(4) + (value.is_list() && !is_item ? 0 : 1), false);
    } else if (value.is_null() && below(2) == 0) {
      end_line(path);
    } else if (value == Value("word") && below(2) == 0) {
      text_ += " |-";
      end_line(path);
      text_ += std::string(column + 1 + below(3), ' ') + "word\n";
    } else {
      text_ += ' ';
      flow(value, path, column + 1);
      end_line(path);
    }
  }

  std::mt19937 random_;
  std::string text_;
};

/// What removing should give, worked out apart from the editor.
Value without(const Value& value, std::span<const std::string> path) {
  Value result = value.is_map() ? Value::map() : Value::list();
  const auto keep = [&](const std::string& step, const Value& inner) {
    if (step == path[0] && path.size() == 1) return;
    Value kept = step == path[0] ? without(inner, path.subspan(1)) : inner;
    value.is_map() ? result.set(step, std::move(kept)) : result.push_back(std::move(kept));
  };
  for (const Member* member : value.members_as_written()) keep(member->key, member->value);
  for (std::size_t index = 0; index < value.items().size(); ++index) {
    keep(std::to_string(index), value.items()[index]);
  }
  return result;
}

TEST(Editing, AnyEditOfAGeneratedDocumentKeepsTheRest) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Generator generator(seed);
    Value expected = generator.map(4, 3);
    const Syntax syntax = seed % 5 == 0 ? Syntax::json : Syntax::yaml;
    std::string text = syntax == Syntax::json ? to_json(expected, static_cast<int>(seed % 3)) + '\n'
                                              : generator.document(expected);
    const bool has_last_newline = seed % 7 != 0;
    if (!has_last_newline) text.pop_back();
    DocumentEditor editor = open(text, syntax);
    ASSERT_EQ(editor.value(), expected) << text;

    // Later edits meet the editor's own writing, by when the comments' owners may have moved.
    for (int round = 0; round < 4; ++round) {
      const std::string before = editor.bytes();
      const KeyPath path = generator.path(expected);
      const bool removes = generator.below(3) == 0 && find_at(expected, path) != nullptr;
      const Value value = generator.value(2);
      SCOPED_TRACE("seed " + std::to_string(seed) + " at " + testing::PrintToString(path) +
                   (removes ? " remove" : " set " + to_json(value)) + " in\n" + before);

      Diagnostics diagnostics;
      ASSERT_TRUE(removes ? editor.remove(path, diagnostics) : editor.set(path, value, diagnostics))
          << render(diagnostics);
      if (removes) {
        expected = without(expected, path);
      } else {
        ASSERT_TRUE(set_at(expected, path, value));
      }
      ASSERT_EQ(to_json(parse(editor.bytes(), syntax)), to_json(expected)) << editor.bytes();
      ASSERT_EQ(editor.bytes().ends_with('\n'), has_last_newline) << editor.bytes();
      for (const Generator::Comment& comment : std::exchange(generator.comments, {})) {
        if (std::ranges::mismatch(path, comment.owner).in1 == path.end()) continue;
        ASSERT_NE(editor.bytes().find(comment.text), std::string::npos) << editor.bytes();
      }
    }
  }
}

namespace fs = std::filesystem;

class GameEditing : public testing::Test {
 protected:
  void SetUp() override {
    game.write("kits/notes/kit.yaml", R"(
id: notes
version: 1.0.0
content:
  note: {folder: notes, schema: {properties: {next: {type: string, refersTo: note}}}}
)");
    game.write("content/notes/first.yaml", "next: last # kept\n");
    game.write("content/notes/last.yaml", "{}\n");
  }

  [[nodiscard]] GameEdit begin() const { return {Host(), game.folder()}; }

  [[nodiscard]] std::vector<fs::path> files() const {
    std::vector<fs::path> all(fs::recursive_directory_iterator(game.folder()), {});
    std::ranges::sort(all);
    return all;
  }

  test::Sandbox game{"{notes: {}}"};
  Diagnostics diagnostics;
};

TEST_F(GameEditing, MakesChangesAndRemovesFilesTogether) {
  GameEdit edit = begin();
  ASSERT_TRUE(edit.document("content/notes/first.yaml").set({"next"}, "new", diagnostics));
  ASSERT_TRUE(edit.document("content/notes/new/new.json").set({"next"}, "first", diagnostics));
  edit.document("content/notes/untouched.yaml");
  edit.remove("content/notes/last.yaml");
  EXPECT_EQ(edit.changed_files().size(), 3U);

  const std::vector<fs::path> before = files();
  ASSERT_TRUE(edit.check(diagnostics));
  EXPECT_EQ(files(), before);
  ASSERT_TRUE(edit.commit(diagnostics));
  EXPECT_EQ(summary(diagnostics), "");
  EXPECT_EQ(game.read("content/notes/first.yaml"), "next: new # kept\n");
  EXPECT_EQ(game.read("content/notes/new/new.json"), "{\n  \"next\": \"first\"\n}\n");
  EXPECT_FALSE(fs::exists(game.folder() / "content/notes/last.yaml"));
  EXPECT_EQ(files().size(), before.size() + 1);
}

TEST_F(GameEditing, RefusesANewErrorAndNamesTheRealFiles) {
  const std::vector<fs::path> before = files();
  GameEdit edit = begin();
  edit.remove("content/notes/last.yaml");
  edit.write("content/notes/second.yaml", "id: first\n");
  EXPECT_FALSE(edit.commit(diagnostics));
  EXPECT_EQ(files(), before);

  ASSERT_EQ(summary(diagnostics), "duplicate-id 1:5, dangling-reference 1:7");
  const std::string first = game.folder() / "content/notes/first.yaml";
  EXPECT_TRUE(diagnostics.all()[0].message.ends_with(" " + first));
  EXPECT_EQ(diagnostics.all()[1].location.file->path, first);
}

TEST_F(GameEditing, AnOldErrorStaysOldWhenItsLineMoves) {
  game.write("content/notes/last.yaml", "next: nowhere\n");
  GameEdit edit = begin();
  edit.write("content/notes/last.yaml", "# moved\nnext: nowhere\n");
  EXPECT_TRUE(edit.commit(diagnostics));
  EXPECT_EQ(summary(diagnostics), "warning dangling-reference 2:7");
}

TEST_F(GameEditing, DoesNotOverwriteWhatWasSavedMeanwhile) {
  GameEdit edit = begin();
  edit.write("content/notes/last.yaml", "ours: 1\n");
  game.write("content/notes/last.yaml", "theirs: 1\n");
  EXPECT_FALSE(edit.commit(diagnostics));
  EXPECT_EQ(summary(diagnostics), "edit-conflict 0:0");
  EXPECT_EQ(game.read("content/notes/last.yaml"), "theirs: 1\n");
}

TEST_F(GameEditing, AFailedWriteUndoesTheOthers) {
  game.write("readme", "a file, where a folder is needed");
  const std::vector<fs::path> before = files();
  GameEdit edit = begin();
  edit.write("content/notes/first.yaml", "{}\n");
  edit.remove("content/notes/last.yaml");
  edit.write("content/notes/new/new.yaml", "{}\n");
  edit.write("readme/more", "text");
  EXPECT_FALSE(edit.commit(diagnostics));
  EXPECT_EQ(summary(diagnostics), "unwritable-file 0:0");
  EXPECT_EQ(files(), before);
  EXPECT_EQ(game.read("content/notes/first.yaml"), "next: last # kept\n");
}

TEST_F(GameEditing, APathMustNameAFileOfTheGame) {
  GameEdit edit = begin();
  const fs::path absolute = game.folder() / "game.yaml";
  for (const char* path : {"", ".", "content/", "../a", "content/../../a", absolute.c_str()}) {
    EXPECT_EQ(summary(test::faults_of([&] { edit.write(path, ""); })), "bad-path 0:0") << path;
  }
}

}  // namespace
}  // namespace kithost::document_tests
