#include <gmock/gmock.h>
#include <kithost/embed.h>
#include <malloc.h>

#include <map>

#include "authoring/bundler.hpp"
#include "manifest/strings.hpp"
#include "platform/shared_library.hpp"
#include "support/sandbox.hpp"

namespace kithost::test::embedding {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

kh_str str(const char* text) { return kithost_str(text); }

/// Slots in memory, which can be made to fail.
struct MemoryStorage {
  kithost_storage callbacks() {
    const auto list = [](void* self, kithost_add_entry add, void* entries) {
      for (const auto& [name, file] : of(self).files)
        add(entries, to_str(name), file.first.size(), file.second);
      return 0;
    };
    const auto read = [](void* self, kh_str name, void* buffer, std::uint64_t count) {
      of(self).files.at(name.data).first.copy(static_cast<char*>(buffer), count);
      return 0;
    };
    const auto write = [](void* self, kh_str name, const void* bytes, std::uint64_t count,
                          std::int64_t modified) {
      if (of(self).is_full) return -1;
      of(self).files[name.data] = {{static_cast<const char*>(bytes), count}, modified};
      return 0;
    };
    const auto remove = [](void* self, kh_str name) {
      return of(self).files.erase(name.data) != 0 ? 0 : -1;
    };
    return {sizeof(kithost_storage), this, list, read, write, remove};
  }
  static MemoryStorage& of(void* self) { return *static_cast<MemoryStorage*>(self); }

  std::map<std::string, std::pair<std::string, std::int64_t>> files;
  bool is_full = false;
};

class Embed : public testing::Test {
 public:
  Embed() { options.user = this; }
  Embed(const Embed&) = delete;
  Embed& operator=(const Embed&) = delete;
  ~Embed() override {
    kithost_destroy_world(world);
    kithost_close_game(game);
  }

  void open(const fs::path& folder = source_dir() / "games/starter") {
    ASSERT_EQ(kithost_open_folder(str(folder.c_str()), &options, &game), KH_OK);
    ASSERT_EQ(kithost_create_world(game, &start, &world), KH_OK);
  }
  kh_status call(const char* verb, const char* args = "", const char* sender = "") {
    const kithost_command command{sizeof command, str(verb), str(args), str(sender)};
    return kithost_call(world, &command, &result);
  }
  std::string get(const char* path) const {
    kh_str json{};
    return kithost_get(world, str(path), &json) == KH_OK ? json.data : "nothing";
  }
  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t value = 0;
    EXPECT_EQ(kithost_hash(world, &value), KH_OK);
    return value;
  }
  [[nodiscard]] kithost_world_info info() const {
    kithost_world_info value{sizeof value};
    EXPECT_EQ(kithost_get_info(world, &value), KH_OK);
    return value;
  }
  [[nodiscard]] std::vector<Value> messages() const {
    std::vector<Value> all;
    for (kh_str text{}; kithost_receive_message(world, &text) == KH_OK;)
      all.push_back(yaml(view(text)));
    return all;
  }
  void fetch_a_gem() {
    ASSERT_EQ(call("player_intent", R"({"action": "move", "tile": [5, 2]})"), KH_OK);
    ASSERT_EQ(kithost_step(world, 100), KH_OK);
  }
  std::vector<std::string> take_codes() { return std::exchange(codes, {}); }

  kithost_game_options options{.size = sizeof options,
                               .on_diagnostic = [](void* self, const kithost_diagnostic* each) {
                                 auto& test = *static_cast<Embed*>(self);
                                 test.codes.emplace_back(each->code.data);
                                 if (test.on_diagnostic) test.on_diagnostic(*each);
                               }};
  kithost_world_options start{.size = sizeof start};
  kithost_game* game = nullptr;
  kithost_world* world = nullptr;
  kithost_result result{sizeof result};
  std::vector<std::string> codes;
  std::function<void(const kithost_diagnostic&)> on_diagnostic;
  MemoryStorage storage;
  std::vector<std::string> notices;
};

TEST_F(Embed, PlaysAsASessionDoes) {
  start.seed = 7;
  open();
  kithost_close_game(std::exchange(game, nullptr));  // The world keeps what it needs.
  fetch_a_gem();
  EXPECT_EQ(get("score.gems"), "1");

  Diagnostics faults;
  Session session(Host({bundled_kits()}).open(source_dir() / "games/starter", {}, faults),
                  {.seed = 7, .uses_slots = false});
  session.call("player_intent", yaml("{action: move, tile: [5, 2]}"));
  session.step(100);
  EXPECT_EQ(hash(), session.hash().whole);
  EXPECT_THAT(codes, IsEmpty());
}

TEST_F(Embed, AdvancesByRealTimeAndKeepsTheRemainder) {
  open();
  const std::uint64_t quarter_tick = 250'000'000 / info().rate + 1;
  for (int i = 0; i < 9; ++i) ASSERT_EQ(kithost_advance(world, quarter_tick), KH_OK);
  EXPECT_EQ(info().tick, 2);
  EXPECT_NEAR(info().alpha, 0.25, 1e-5);
  EXPECT_EQ(kithost_advance(world, static_cast<std::uint64_t>(-1)), KH_MISUSE);
}

TEST_F(Embed, GetsAndSetsPathsAndReadsDocuments) {
  open();
  EXPECT_EQ(kithost_set(world, str("score.gems"), str("2"), nullptr), KH_OK);
  double number = 0;
  EXPECT_EQ(kithost_get_number(world, str("score.gems"), &number), KH_OK);
  EXPECT_EQ(number, 2);
  kh_str text{};
  EXPECT_EQ(kithost_get(world, str("score.gms"), &text), KH_ABSENT);
  EXPECT_THAT(text.data, HasSubstr("score.gems"));
  EXPECT_EQ(kithost_set(world, str("player.transform.x"), str("\"far\""), &result), KH_REFUSED);
  EXPECT_STREQ(result.refusal.data, "bad-value");
  ASSERT_EQ(kithost_get_document(world, str("sound/chime"), &text), KH_OK);
  EXPECT_EQ(yaml(view(text))["frequency"], 880);
  EXPECT_EQ(kithost_get_document(world, str("sound/gong"), &text), KH_ABSENT);
  EXPECT_THAT(codes, IsEmpty());
}

TEST_F(Embed, ReadsAnAssetByItsIdAndNoOtherFile) {
  const Sandbox box;
  box.write("content/assets/art/dot.png", std::string("a\0b", 3));
  open(box.folder());
  const void* bytes = nullptr;
  std::uint64_t size = 0;
  ASSERT_EQ(kithost_read_asset(world, str("art/dot"), &bytes, &size), KH_OK);
  EXPECT_EQ(std::string(static_cast<const char*>(bytes), size), std::string("a\0b", 3));
  EXPECT_EQ(kithost_read_asset(world, str("../../game.yaml"), &bytes, &size), KH_ABSENT);
}

TEST_F(Embed, LendsColumns) {
  open();
  const std::array<kithost_field, 2> fields = {
      {{str("transform.x"), KH_TYPE_F64}, {str("instance.archetype"), KH_TYPE_NAME}}};
  kh_list chunks{};
  ASSERT_EQ(kithost_borrow_columns(world, fields.data(), fields.size(), &chunks), KH_OK);
  std::vector<std::string> seen;
  for (const auto& chunk :
       std::span(static_cast<const kithost_chunk*>(chunks.data), chunks.count)) {
    for (std::uint64_t row = 0; row < chunk.count; ++row) {
      kh_str name{};
      kithost_name_text(world, static_cast<const kh_name*>(chunk.columns[1])[row], &name);
      const int x = static_cast<int>(static_cast<const double*>(chunk.columns[0])[row]);
      seen.push_back(std::string(chunk.scene.data) + "/" + name.data + std::to_string(x));
    }
  }
  EXPECT_THAT(seen, testing::IsSupersetOf(
                        {"/hero2", "garden/gem5", "garden/gem2", "garden/gem9", "garden/door10"}));

  for (const kithost_field wrong : {kithost_field{str("transform.x"), KH_TYPE_F32},
                                    {str("transform.w"), KH_TYPE_F64},
                                    {str("transform"), KH_TYPE_F64},
                                    {str("transfrom.x"), KH_TYPE_F64},
                                    {str("instance.tags"), KH_TYPE_LIST}}) {
    EXPECT_EQ(kithost_borrow_columns(world, &wrong, 1, &chunks), KH_MISUSE) << wrong.name.data;
  }
  EXPECT_EQ(codes.size(), 5);
}

TEST_F(Embed, KeepsOnlyTheEventsThatWereAskedFor) {
  open();
  kh_str name{};
  for (const char* event : {"notice", "spawned"})
    ASSERT_EQ(kithost_subscribe(world, str(event), nullptr), KH_OK);
  ASSERT_EQ(kithost_subscribe(world, str("notice"), &name), KH_OK);
  EXPECT_STREQ(name.data, "game.engine.notice");
  EXPECT_EQ(kithost_subscribe(world, str("notise"), nullptr), KH_MISUSE);
  kithost_step(world, 3);
  call("notify", "\"Hello\"");
  kithost_event event{sizeof event};
  ASSERT_EQ(kithost_poll_event(world, &event), KH_OK);
  EXPECT_STREQ(event.name.data, "notice");
  EXPECT_EQ(event.tick, 3);
  EXPECT_THAT(event.data.data, HasSubstr("Hello"));
  EXPECT_EQ(kithost_poll_event(world, &event), KH_ABSENT);
}

TEST_F(Embed, SpeaksTheViewportsProtocol) {
  open();
  std::vector<Value> first = messages();
  ASSERT_FALSE(first.empty());
  EXPECT_EQ(first[0]["type"], "snapshot");
  EXPECT_EQ(first[0]["sender"], "player-1");
  EXPECT_THAT(messages(), IsEmpty());

  kithost_send_message(world, str(R"({"type": "command", "id": 1, "verb": "set_path"})"));
  kithost_send_message(world, str(R"({"type": "command", "id": 2, "verb": "send_input",
                                      "args": {"pressed": ["right"]}})"));
  kithost_step(world, 10);
  const std::vector<Value> later = messages();
  ASSERT_EQ(later.size(), 3);
  EXPECT_EQ(later[0]["type"], "frame");
  EXPECT_FALSE(later[0]["changes"].items().empty());
  EXPECT_EQ(later[1]["code"], "not-for-players");
  EXPECT_EQ(later[2]["ok"], true);

  kithost_send_message(world, str(R"({"type": "hold", "held": true})"));
  kithost_advance(world, 100'000'000);
  EXPECT_EQ(info().tick, 10);
  call("new_game");
  const std::uint64_t begun = hash();
  EXPECT_EQ(messages().at(0)["type"], "snapshot");
  EXPECT_EQ(hash(), begun);
}

TEST_F(Embed, SnapshotsAndSavesBringTheStateBack) {
  open();
  const std::uint64_t before = hash();
  kithost_snapshot* snapshot = nullptr;
  ASSERT_EQ(kithost_take_snapshot(world, &snapshot), KH_OK);
  fetch_a_gem();
  const std::uint64_t after = hash();
  const void* bytes = nullptr;
  std::uint64_t size = 0;
  ASSERT_EQ(kithost_save(world, &bytes, &size), KH_OK);
  const std::string save(static_cast<const char*>(bytes), size);

  EXPECT_EQ(kithost_restore(world, snapshot), KH_OK);
  kithost_free_snapshot(snapshot);
  EXPECT_EQ(kithost_load(world, save.data(), save.size() - 1), KH_FAILED);
  EXPECT_THAT(take_codes(), ElementsAre("bad-save"));
  EXPECT_EQ(hash(), before);
  EXPECT_EQ(kithost_load(world, save.data(), save.size()), KH_OK);
  EXPECT_EQ(hash(), after);
}

TEST_F(Embed, KeepsSlotsInTheCallersStorage) {
  const kithost_storage callbacks = storage.callbacks();
  start.storage = &callbacks;
  start.user = this;
  start.on_notice = [](void* self, kh_str kind, kh_str /*text*/) {
    static_cast<Embed*>(self)->notices.emplace_back(kind.data);
  };
  open();
  call("save_game", "\"empty-handed\"");
  fetch_a_gem();
  storage.is_full = true;
  call("save_game", "\"rich\"");
  EXPECT_EQ(kithost_autosave(world), KH_FAILED);
  EXPECT_THAT(notices, ElementsAre("saved", "not-saved", "not-saved"));
  take_codes();
  EXPECT_EQ(kithost_autosave(world), KH_FAILED);
  EXPECT_THAT(codes, ElementsAre("unwritable-file"));
  storage.is_full = false;
  ASSERT_EQ(kithost_destroy_world(world), KH_OK);

  ASSERT_EQ(kithost_create_world(game, &start, &world), KH_OK);
  call("load_game", "\"autosave-1\"");
  EXPECT_EQ(get("score.gems"), "1");
  call("load_game", "\"empty-handed\"");
  EXPECT_EQ(get("score.gems"), "0");
}

TEST_F(Embed, ContinuesWhatWasPlayedWithNoKeyHeld) {
  const kithost_storage callbacks = storage.callbacks();
  start.storage = &callbacks;
  const auto begin_again = [&](std::uint64_t flags) {
    ASSERT_EQ(kithost_destroy_world(world), KH_OK);
    start.flags = flags;
    ASSERT_EQ(kithost_create_world(game, &start, &world), KH_OK);
  };
  start.flags = KITHOST_CONTINUE;
  open();
  call("send_input", R"({"pressed": ["right"]})", "player-1");
  kithost_step(world, 1);
  const std::string place = get("player.transform.x");
  for (int launch = 0; launch < 5; ++launch) {
    begin_again(0);
    kithost_step(world, 7);  // A title screen.
  }
  call("load_game", "\"autosave-1\"");
  kithost_step(world, 50);
  EXPECT_EQ(get("player.transform.x"), place);

  call("send_input", R"({"pressed": ["down"]})", "player-1");
  begin_again(KITHOST_CONTINUE);
  EXPECT_EQ(info().tick, 51);
  EXPECT_EQ(call("is_held", R"({"action": "down", "sender": "player-1"})"), KH_OK);
  EXPECT_STREQ(result.value.data, "false");

  // Undo, with no tick between.
  kithost_set(world, str("score.gems"), str("2"), nullptr);
  kithost_snapshot* snapshot = nullptr;
  kithost_take_snapshot(world, &snapshot);
  kithost_set(world, str("score.gems"), str("1"), nullptr);
  kithost_autosave(world);
  kithost_restore(world, snapshot);
  kithost_free_snapshot(snapshot);
  begin_again(KITHOST_CONTINUE);
  EXPECT_EQ(get("score.gems"), "2");
}

TEST_F(Embed, ADraftedAutosaveLeavesTheWorldUnsaved) {
  const kithost_storage callbacks = storage.callbacks();
  start.storage = &callbacks;
  open();
  EXPECT_EQ(kithost_draft_autosave(world), KH_ABSENT);
  fetch_a_gem();
  ASSERT_EQ(kithost_draft_autosave(world), KH_OK);
  const std::string draft = std::exchange(storage.files, {}).at("autosave-1.save").first;

  ASSERT_EQ(kithost_autosave(world), KH_OK);
  EXPECT_EQ(storage.files.at("autosave-1.save").first, draft);
  EXPECT_EQ(kithost_draft_autosave(world), KH_ABSENT);
}

TEST_F(Embed, RecordsWhatReplaysToTheSameState) {
  open();
  ASSERT_EQ(kithost_step(world, 5), KH_OK);
  std::string lines;
  const auto add = [](void* all, kh_str more) { *static_cast<std::string*>(all) += more.data; };
  ASSERT_EQ(kithost_record(world, add, &lines), KH_OK);
  fetch_a_gem();
  lines += R"({"tick": 105, "end": "finished"})";

  const std::uint64_t played = hash();
  kithost_destroy_world(std::exchange(world, nullptr));
  ASSERT_EQ(kithost_replay(game, lines.data(), lines.size(), &world, nullptr), KH_OK);
  EXPECT_EQ(hash(), played);
  EXPECT_EQ(kithost_record(world, nullptr, nullptr), KH_MISUSE);
}

TEST_F(Embed, SaysWhichKitIsRunning) {
  options.on_kit_running = [](void* self, const char* kit, const char* what, const char* /*name*/,
                              std::uint64_t /*tick*/) {
    static_cast<Embed*>(self)->notices.push_back(kit ? std::string(kit) + " " + what : "none");
  };
  open();
  EXPECT_THAT(std::exchange(notices, {}), testing::IsSupersetOf({"grid compile", "input setup"}));
  ASSERT_EQ(call("send_input", R"({"pressed": ["right"]})"), KH_OK);
  ASSERT_GT(notices.size(), 3U);
  EXPECT_EQ(notices.front(), "input verb");
  EXPECT_THAT(notices, testing::Contains("intent verb"));
  EXPECT_EQ(notices.back(), "none");
}

TEST_F(Embed, AsksForTheSeedOfEachNewGame) {
  start.seed = 3;
  start.next_seed = [](void* /*user*/) -> std::uint64_t { return 8; };
  open();
  EXPECT_EQ(info().seed, 3U);
  ASSERT_EQ(call("new_game"), KH_OK);
  EXPECT_EQ(info().seed, 8U);
}

TEST_F(Embed, AStoppedWorldCanListItsSavesAndLoadOne) {
  const Sandbox box("{game.engine: {}}");
  box.write("content/world.yaml", "vars: {run: {count: 0}}");
  box.write("content/scripts/loop.yaml",
            "rules: [{when: {state: run.count}, then: [{add_state: {run.count: 1}}]}]");
  const kithost_storage callbacks = storage.callbacks();
  start.storage = &callbacks;
  open(box.folder());
  call("save_game");
  EXPECT_EQ(kithost_set(world, str("run.count"), str("1"), nullptr), KH_FAILED);
  EXPECT_EQ(info().is_stopped, 1);
  EXPECT_EQ(kithost_autosave(world), KH_FAILED);
  ASSERT_EQ(call("get_saves"), KH_OK);
  EXPECT_THAT(result.value.data, HasSubstr("quick"));
  EXPECT_EQ(call("load_game"), KH_OK);
  EXPECT_EQ(kithost_step(world, 1), KH_OK);
}

TEST_F(Embed, WarnsWhenAGameSavesWithNowhereToSave) {
  open();
  EXPECT_EQ(call("save_game"), KH_OK);
  EXPECT_EQ(kithost_autosave(world), KH_MISUSE);
  EXPECT_THAT(codes, ElementsAre("no-storage", "bad-argument"));
}

TEST_F(Embed, MisuseGetsAnErrorAndChangesNothing) {
  open();
  const std::uint64_t before = hash();
  kithost_world_info unsized{};
  kh_str text{};
  for (const kh_status status :
       {call("no_such_verb"), call("notify", "{oops"), call("notify", R"({"txet": 1})"),
        call("\xff"), kithost_call(world, nullptr, nullptr), kithost_get_info(world, &unsized),
        kithost_get(world, {nullptr, 3}, &text), kithost_get(world, str("score"), nullptr),
        kithost_get(world, str("a..b"), &text), kithost_set(world, str("score.gems"), {}, nullptr),
        kithost_restore(world, nullptr), kithost_load(world, nullptr, 5),
        kithost_hash(world, nullptr), kithost_create_world(game, nullptr, nullptr)}) {
    EXPECT_EQ(status, KH_MISUSE);
  }
  EXPECT_GE(take_codes().size(), 14);
  EXPECT_EQ(kithost_step(nullptr, 1), KH_MISUSE);
  EXPECT_EQ(call("set_path", R"({"path": "score.gems", "value": 3})", "player-1"), KH_REFUSED);
  EXPECT_EQ(hash(), before);
}

TEST_F(Embed, ACallbackCannotCallItsOwnWorld) {
  open();
  std::vector<kh_status> inner;
  on_diagnostic = [&](const kithost_diagnostic& /*each*/) {
    inner = {kithost_step(world, 1), kithost_destroy_world(world)};
  };
  call("no_such_verb");
  on_diagnostic = nullptr;
  EXPECT_THAT(inner, ElementsAre(KH_MISUSE, KH_MISUSE));
  EXPECT_EQ(info().tick, 0);
}

TEST_F(Embed, FillsOnlyAsMuchAsTheCallersStructHas) {
  open();
  kithost_step(world, 4);
  kithost_world_info shorter{offsetof(kithost_world_info, rate), 0, 0, 12345};
  ASSERT_EQ(kithost_get_info(world, &shorter), KH_OK);
  EXPECT_EQ(shorter.tick, 4);
  EXPECT_EQ(shorter.rate, 12345);
}

TEST_F(Embed, AFaultyGameIsReportedWithItsPlace) {
  const Sandbox box("{calender: {}}");
  std::string place;
  on_diagnostic = [&](const kithost_diagnostic& each) {
    place = fs::path(each.file.data).filename().string() + ":" + std::to_string(each.line);
  };
  EXPECT_EQ(kithost_open_folder(str(box.folder().c_str()), &options, &game), KH_FAILED);
  on_diagnostic = nullptr;
  EXPECT_EQ(game, nullptr);
  EXPECT_THAT(codes, ElementsAre("missing-kit"));
  EXPECT_EQ(place, "game.yaml:3");
}

TEST_F(Embed, TakesAKitsCodeFromTheCaller) {
  const Sandbox box("{calendar: {}}");
  box.install(bundled_kits() / "calendar", "calendar");
  convert_to_bundle(Host(), box.folder(), NativeLibraries::kept, nullptr);
  fs::remove(box.folder() / "kits/calendar/calendar.so");
  EXPECT_EQ(kithost_open_bundle(str(box.folder().c_str()), &options, &game), KH_FAILED);

  const SharedLibrary library(bundled_kits() / "calendar/calendar.so");
  const kithost_game_options own{
      .size = sizeof own,
      .user = const_cast<kh_kit*>(library.call_entry()),
      .load_kit = [](void* code, kh_str /*id*/) { return static_cast<const kh_kit*>(code); }};
  ASSERT_EQ(kithost_open_bundle(str(box.folder().c_str()), &own, &game), KH_OK);
  ASSERT_EQ(kithost_create_world(game, nullptr, &world), KH_OK);
  EXPECT_EQ(get("calendar.day"), "1");
  kithost_destroy_world(std::exchange(world, nullptr));
  kithost_close_game(std::exchange(game, nullptr));
}

TEST_F(Embed, UnreadEventsAndRepliesAreBounded) {
  start.flags = KITHOST_ALL_EVENTS;
  open();
  for (int i = 0; i < 66'000; ++i) call("notify", "\"Hello\"");
  EXPECT_THAT(take_codes(), ElementsAre("limit-exceeded"));
  int waiting = 0;
  for (kithost_event event{sizeof event}; kithost_poll_event(world, &event) == KH_OK;) ++waiting;
  EXPECT_EQ(waiting, 65'536);

  int sent = 0;
  while (sent < 2000 && kithost_send_message(world, str("nonsense")) == KH_OK) ++sent;
  EXPECT_EQ(sent, 1024);
}

TEST_F(Embed, ALongRunDoesNotGrow) {
  start.flags = KITHOST_ALL_EVENTS;
  open();
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      const char* keys = frame % 2 == 0 ? R"({"pressed": ["up"], "released": ["up"]})"
                                        : R"({"pressed": ["down"], "released": ["down"]})";
      call("send_input", keys, "player-1");
      kithost_step(world, 10);
      get("player");
      call("no_such_verb");
      codes.clear();
      kh_str text{};
      while (kithost_receive_message(world, &text) == KH_OK) continue;
      for (kithost_event event{sizeof event}; kithost_poll_event(world, &event) == KH_OK;) continue;
      if (frame % 100 == 0) call("new_game");
    }
    return ::mallinfo2().uordblks;
  };
  const std::size_t settled = play(300);
  if (settled == 0) GTEST_SKIP() << "a sanitizer has replaced malloc";
  EXPECT_LT(play(3000), settled + 50'000);
}

}  // namespace
}  // namespace kithost::test::embedding
