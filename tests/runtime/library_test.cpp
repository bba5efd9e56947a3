#include <elf.h>

#include "support/kits.hpp"

namespace kithost::test::loading {
namespace {

namespace fs = std::filesystem;

struct Edit {
  const char* from;
  const char* to;
  const char* words;
};

class KitLibrary : public ::testing::Test {
 protected:
  static constexpr const char* library = "kits/load_probe/load_probe.so";
  static constexpr const char* manifest = "kits/load_probe/kit.yaml";

  KitLibrary() { install(); }

  void install() const { box.install(fixture_kits() / "load_probe", "load_probe"); }
  void use_library(const fs::path& file) const { box.write(library, box.read(file)); }

  void expect_refusal(const char* code, const char* words, const char* cure) const {
    const Diagnostics faults = box.check();
    ASSERT_EQ(codes_of(faults), Lines{code}) << render(faults);
    const Diagnostic& fault = faults.all()[0];
    EXPECT_EQ(fault.severity, Severity::error);
    EXPECT_THAT(fault.message, ::testing::StartsWith("kit load_probe: "));
    EXPECT_THAT(fault.message, HasSubstr(words));
    EXPECT_THAT(fault.hint, HasSubstr(cure));
    EXPECT_THAT(fault.location.to_string(), HasSubstr("load_probe/kit.yaml:"));
  }

  Sandbox box{"{load_probe: {}}"};
};

TEST_F(KitLibrary, IsFoundUnderEachOfItsNames) {
  fs::path at = box.folder() / library;
  fs::create_directory(at.parent_path() / "build");
  for (const char* name : {"libload_probe.so", "build/load_probe.so", "build/libload_probe.so"}) {
    const fs::path next = box.folder() / "kits/load_probe" / name;
    fs::rename(std::exchange(at, next), next);
    Session world = box.start();
    world.step(3);
    EXPECT_EQ(world.get("load_probe.count"), Value(3)) << name;
  }
}

TEST_F(KitLibrary, MayBeOverwrittenWhileItRuns) {
  Session world = box.start();
  box.write(library, "");
  world.step(2);
  EXPECT_EQ(world.get("load_probe.count"), Value(2));
}

TEST_F(KitLibrary, IsRefusedWhenMissing) {
  fs::remove(box.folder() / library);
  expect_refusal("missing-library", "load_probe.so", "build the kit");
}

TEST_F(KitLibrary, IsRefusedWhenItIsAFolder) {
  fs::remove(box.folder() / library);
  fs::create_directory(box.folder() / library);
  expect_refusal("bad-library", "not a regular file", "rebuild");
}

TEST_F(KitLibrary, IsRefusedWhereverItIsCut) {
  const std::string whole = box.read(library);
  std::vector<std::size_t> lengths = {0, 1, 4, 63, 64, 65, 4095, 4096, 4097, whole.size() - 1};
  for (std::size_t part = 1; part < 100; ++part) lengths.push_back(whole.size() * part / 100);
  for (const std::size_t length : lengths) {
    SCOPED_TRACE(length);
    box.write(library, whole.substr(0, length));
    expect_refusal("bad-library", "cut short", "rebuild");
  }
}

TEST_F(KitLibrary, IsRefusedWhenNotForThisSystem) {
  std::string foreign = box.read(library);
  foreign[offsetof(Elf64_Ehdr, e_machine)] = EM_MIPS;
  box.write(library, foreign);
  expect_refusal("bad-library", "another kind of processor", "rebuild");
  box.write(library, "MZ" + std::string(200, '\0'));
  expect_refusal("bad-library", "not a Linux shared library", "rebuild");
}

TEST_F(KitLibrary, IsRefusedWithoutASoundEntry) {
  use_library(variant("no_entry.so"));
  expect_refusal("missing-entry", "kithost_kit", "KITHOST_KIT");
  use_library(variant("null_entry.so"));
  expect_refusal("bad-library", "does not describe a kit", "rebuild");
}

TEST_F(KitLibrary, IsRefusedWhenASymbolThatItNeedsIsMissing) {
  use_library(variant("unresolved.so"));
  expect_refusal("bad-library", "does not load: undefined symbol: defined_nowhere", "install");
}

TEST_F(KitLibrary, IsRefusedWhenItIsAnotherKits) {
  use_library(fixture_kits() / "ledger/ledger.so");
  expect_refusal("stale-library", "built as the kit \"ledger\"", "rebuild");
}

TEST_F(KitLibrary, IsRefusedWhenBuiltForANewerAbi) {
  for (const char* file : {"newer_minor.so", "newer_major.so"}) {
    use_library(variant(file));
    expect_refusal("abi-mismatch", "was built for ABI", "update Kithost");
  }
}

TEST_F(KitLibrary, IsRefusedWhenItsManifestAsksForAnotherAbi) {
  for (const auto& [abi, cure] :
       {std::pair{"1.999", "update Kithost"}, {"2.0", "update Kithost"}, {"0.9", "rebuild"}}) {
    install();
    replace_in(box, manifest, "\"1.0\"", fmt::format("\"{}\"", abi));
    expect_refusal("abi-mismatch", abi, cure);
  }
}

TEST_F(KitLibrary, IsStaleAfterAnyChangeThatItsCodeDependsOn) {
  for (const Edit& edit : std::initializer_list<Edit>{
           {"peak: i32", "peak: i32, low: i32",
            "lacks the i32 field \"low\" of the component \"gauge\""},
           {", peak: i32", "", "field \"peak\""},
           {"peak: i32", "peak: f32", "field \"peak\""},
           {"peak: i32", "top: i32", "field \"peak\""},
           {"level: {type: i32, default: 3}, peak: i32",
            "peak: i32, level: {type: i32, default: 3}", "field \"level\""},
           {"default: 3", "default: 4", "the default of \"level\""},
           {"count: i32", "count: i64", "\"count\" of the state"},
           {"to: i32}", "to: i32}, result: i32", "lacks the i32 result of the verb \"reset\""},
           {"verbs: {", "verbs: {arm: {}, ", "lacks the verb \"arm\""},
           {"systems: {poll: {}}", "", "the system \"poll\" is no longer declared"},
           {"[tripped]", "[tripped, entity-spawned]",
            "no code for the event \"entity-spawned\""}}) {
    SCOPED_TRACE(edit.to);
    install();
    replace_in(box, manifest, edit.from, edit.to);
    expect_refusal("stale-library", edit.words, "rebuild the kit");
  }
}

TEST_F(KitLibrary, IsNotStaleAfterAChangeThatOnlyTheHostReads) {
  replace_in(box, manifest, "A sound kit", "Another summary");
  replace_in(box, manifest, "poll: {}", "poll: {every: 2}");
  EXPECT_EQ(located(box.check()), Lines{});
  replace_in(box, manifest, "1.0.0", "1.0.1");
  EXPECT_EQ(located(box.check()), Lines{"warning stale-library kit.yaml:2"});
  Session world = box.start();
  world.step(4);
  EXPECT_EQ(world.get("load_probe.count"), Value(2));
}

/// One build of ledger_client, run with the ledger that it was built against and with the next.
class OlderDependent : public ::testing::TestWithParam<bool> {
 protected:
  static bool is_newer() { return GetParam(); }

  Session start() const {
    if (is_newer()) box.install(variant("ledger-1.1"), "ledger");
    EXPECT_EQ(located(box.check()), Lines{});
    Session world = box.start();
    EXPECT_EQ(project_of(*world.game()).catalog.manifest("ledger")->version.minor,
              is_newer() ? 1U : 0U);
    return world;
  }

  Sandbox box{"{ledger_client: {}}"};
};

INSTANTIATE_TEST_SUITE_P(Ledger, OlderDependent, ::testing::Bool());

TEST_P(OlderDependent, WritesAndQueriesAComponentAndItsList) {
  Session world = start();
  world.call("open_accounts");
  EXPECT_EQ(world.call("audit").value, yaml("{balances: 321, entries: 108, total: 0}"));
  if (!is_newer()) return;
  EXPECT_EQ(world.get("till.account.limit"), Value(500));
  EXPECT_EQ(world.get("till.account.entries"),
            yaml("[{amount: 4, memo: 7}, {amount: 50, memo: 7}]"));
}

TEST_P(OlderDependent, CallsAVerbHandlesItsHookAndHearsABatchOfEvents) {
  Session world = start();
  EXPECT_EQ(world.call("pay", 10).value, Value(20));
  EXPECT_EQ(world.call("audit").value["total"], Value(20));
  EXPECT_EQ(world.get("ledger_client.amountsHeard"), Value(40));
  EXPECT_EQ(world.get("ledger_client.linesHeard"), Value(42));
}

TEST_P(OlderDependent, EmitsAnEventWhoseNewFieldsTakeTheirDefaults) {
  Session world = start();
  world.call("announce");
  EXPECT_EQ(world.get("ledger_client.amountsHeard"), Value(6));
  EXPECT_EQ(world.get("ledger_client.linesHeard"), Value(4300));
  if (!is_newer()) return;
  EXPECT_EQ(world.get("ledger.feesHeard"), Value(5));
  EXPECT_EQ(world.get("ledger.memosHeard"), Value(14));
}

TEST_P(OlderDependent, AsksAHookWhoseNewFieldsTakeTheirDefaults) {
  Session world = start();
  EXPECT_EQ(world.call("propose", 8).value, Value(16));
  if (!is_newer()) return;
  EXPECT_EQ(world.get("ledger.feeAsked"), Value(9));
}

TEST_P(OlderDependent, CallsAService) { EXPECT_EQ(start().call("quote", 7).value, Value(21)); }

TEST(ChangedDependency, IsRefusedByName) {
  const Sandbox box("{ledger_client: {}}");
  for (const Edit& edit : std::initializer_list<Edit>{
           {"balance: i32\n      overdraft: i32", "overdraft: i32\n      balance: i32",
            "field \"balance\" of the component \"account\""},
           {"lines: {type: list, fields: {", "lines: {type: list, fields: {tag: i32, ",
            "field \"lines/amount\" of the event \"posted\""},
           {"{converted: i32}", "{converted: f32}", "\"result/converted\" of the service function"},
           {"  rates:\n", "  rates:\n    version: 2\n", "version 1 of the service function"},
           {"  post:", "  record:", "the verb \"post\" is no longer declared"}}) {
    SCOPED_TRACE(edit.to);
    box.install(fixture_kits() / "ledger", "ledger");
    replace_in(box, "kits/ledger/kit.yaml", edit.from, edit.to);
    const Diagnostics faults = box.check();
    // The first is for the ledger's own library, which was not rebuilt either.
    ASSERT_EQ(codes_of(faults), Lines(2, "stale-library"));
    EXPECT_THAT(faults.all()[1].message, HasSubstr("kit ledger_client: "));
    EXPECT_THAT(faults.all()[1].message, HasSubstr(edit.words));
    EXPECT_THAT(faults.all()[1].hint, HasSubstr("rebuild ledger_client against this ledger"));
  }
}

TEST(ChangedDependency, MustStillBeDeclared) {
  const Sandbox box("{ledger: {}, ledger_client: {}}");
  box.install(fixture_kits() / "ledger_client", "client");
  replace_in(box, "kits/client/kit.yaml", "requires: {ledger: \"^1.0\"}", "");
  EXPECT_THAT(wording(box.check()), HasSubstr("\"ledger\", which is not among its dependencies"));
}

}  // namespace
}  // namespace kithost::test::loading
